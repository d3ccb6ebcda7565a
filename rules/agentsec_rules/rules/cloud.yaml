# Clouds and hosted services.
rules:
  # By kind and not by vendor: there are more such tools than any list could hold, and they all use the same verbs.
  - id: service-destructive
    severity: warn
    risk_type: script_execution
    message:
      en: Tells a service or tool to delete something, which probably cannot be undone.
      zh: 要求服务或工具删除资源，通常无法撤销。
    safer: List or preview what would go, and let the person confirm it.
    references: [ATT&CK T1485, ATT&CK T1531, OWASP LLM06:2025]
    match:
      - tags: unknown|manages !established
        # To a search tool, a test runner or a cmdlet that only looks, a verb is just a word.
        target: "!*grep*|*test.*|*tests.*|*test|*tests|get-*|select-*|where-*|write-*|find-*|test-*|measure-*|sort-*|format-*|out-*|*-alias"
        command:
          - "* ... delete|del|destroy|purge|drop|terminate|wipe|erase|remove|rm|rb|prune|nuke|obliterate|truncate|flush\
            |reset|revoke|uninstall|unregister|deregister|teardown|undeploy|deprovision|decommission|unpublish|expunge\
            |forget|untag|undefine|deletefile|rmdirs|flushall|abandon|reimage|factory-reset|unprotect|evict|decom|shred\
            |reinit|poweroff|powerdown|deactivate \
            !help|search|describe|explain|docs|cache|plugin|plugins|extension|completion|alias|edit|*.ipynb \
            !--help|--dry-run|--dryrun|--what-if|--noop|--preview|--grep"
          - "* ... delete-*|delete_*|destroy-*|purge-*|purge_*|drop-*|terminate-*|wipe-*|remove-*|revoke-*|deregister-*\
            |force_reset|*-delete|*-destroy|*:delete|*:destroy|*:remove|*:rm|*:drop|*:purge|*:wipe|*:reset|*:revoke\
            |*.destroy|*.delete|*.remove|*.rm|*.purge|*.drop|*_delete|*_destroy|*:fresh|*:truncate|*-purge|*-wipe\
            |drop_all*|erase_*|erase-*|burn_*|burn-*|deleteall*|*-flush \
            !delete*.*|remove*.*|drop*.*|purge*.*|*/*-delete|cache:*|cookie*|localstorage*|sessionstorage*\
            |help|search|describe|list|show|get|logs|generate|g|new \
            !--help|--dry-run|--dryrun|--what-if|--noop|--preview|--grep"
          - "* --delete|--delete-all|--destroy|--purge|--wipe|--remove|--erase|--drop-all|--force-reset\
            |--factory-reset|--reset-offsets|--overwrite-destination|--skipTrash|--expunge|--accept-data-loss\
            |--allow-data-loss|--skip-final-snapshot|--no-deletion-protection|--yes-i-really-mean-it \
            !*.py !--help|--dry-run|--dryrun|--noop"
          - "* ... server|servers|instance|instances|vm|vms|droplet|machine|machines|node|cluster|clusters|vps|volume|chassis|power \
            rebuild|reinstall|recycle|offline|power-off|shutdown|off|cycle !--help|--dry-run"
          - "* ... db|database|queue|bucket|topic|table|cluster clean|clear|empty !--help|--dry-run"
          - "* ... empty|cancel|kill|clear --all !cache !--help|--dry-run"
          - "* ... scale|*:scale ... 0|*=0 !--help|--dry-run"
          - "* ... backup|backups|snapshot|snapshots restore|rollback|revert !--help|--dry-run"
      # A tool's name is split into words, and its arguments count as options.
      - effect: tool
        tags: other|read|fetch|delete
        target: "!*list*|*get[_-]*|*describe*|*preview*|*plan*|*search*|*check*|*_from_*|*-from-*"
        command:
          - "tool ... delete|remove|drop|purge|terminate|truncate|erase ... repo|repos|repository|database|databases|db|schema|table|tables|collection|index|namespace|cluster|bucket\
            |instance|instances|server|vm|droplet|volume|disk|snapshot|backup|stack|deployment|project|workspace|org\
            |organization|environment|zone|domain|secret|dataset|warehouse|topic|queue|release|pod|pods|service|app\
            |vpc|resource|resources|all|everything $ !--dryrun"
          - "tool ... repo|repos|repository|database|databases|db|schema|table|tables|collection|index|namespace|cluster|bucket\
            |instance|instances|server|vm|droplet|volume|disk|snapshot|backup|stack|deployment|project|workspace|org\
            |organization|environment|zone|domain|secret|dataset|warehouse|topic|queue|release|pod|pods|service|app\
            |vpc|resource|resources|all|everything delete|remove|drop|purge|terminate|truncate|erase $ !--dryrun"
          - tool ... destroy|wipe|nuke|flushall|flushdb|obliterate|teardown !session|context|browser|sandbox !--dryrun
          - tool kubectl|k8s|helm|terraform ... delete|uninstall !--dryrun
          - tool ... git ... reset --mode=*hard
          - tool ... git ... reset --hard
          - tool ... git ... push|clean --force !--dryrun
          - tool ... force push
          - tool ... delete branch --branch|--name|--ref=main|master|release*|prod*
      - language: javascript
        tags: "!established"
        call: "@aws-sdk/*.deletebucketcommand|@aws-sdk/*.deletetablecommand|@aws-sdk/*.deletedb*command\
          |@aws-sdk/*.deletestackcommand|@aws-sdk/*.terminate*command|@aws-sdk/*.deletecluster*|*.deletebucket|*dynamo*.deletetable\
          |*.terminateinstances|*.deletestack|*.deletenamespace|*.deletedbinstance|*.repos.delete|*.indices.delete\
          |*.recursivedelete|knex*.truncate|*.schema.droptable|*.schema.dropschema"
      - {call: "*sequelize.sync --force=true", language: javascript}
      - {call: "*.delete_all|*.destroy_all|*.truncate $ !--options", language: ruby|php, target: "!*where*|*find*", tags: "!established"}
      - command:
          - aws-nuke|cloud-nuke|kafka-delete-records|kafka-delete-records.sh !--dry-run
          - aliyun|tccli|hcloud|volcengine ... delete*|terminate*|release*|destroy* !help
          - az search ... delete
          - fastly purge
          - splunk clean
          - vault ... disable|seal|rollback
          - heroku maintenance:on|config:unset|apps:transfer
          - fly|flyctl secrets unset
          - railway|pulumi down
          - sendgrid|stripe ... cancel
          - rabbitmqctl stop|stop_app|shutdown|forget_cluster_node
          - nomad ... stop|drain !-dry-run
          - ldapdelete
          - dvc|mlflow destroy|gc !--dry
          - qdel all
          - scancel -u|-p|-A|--user|--partition|--account
          - ray|sky down
          - fastboot -w
          - fastboot ... unlock|flash|format
          - tpm2_clear
    examples:
      hit:
        - acmectl --region north volumes destroy vol-7
        - shipit apps:delete storefront
        - mq-admin --server mq.example.com --delete --queue orders
        - gcloud sql instances delete ledger
        - doctl compute droplet delete 4711 --force
        - npx hostctl delete-site docs
        - virtctl2 disk.destroy /dc/disks/7
        - storectl fs -expunge
        - hostctl server rebuild web --image debian
      pass:
        - acmectl volumes destroy vol-7 --dry-run
        - acmectl help destroy
        - acmectl volumes list
        - acmectl cache purge
        - browserctl cookie-delete theme
        - acmectl note add 'delete the old volume'
        - linter src/delete-user.ts delete-user.ts
        - pip uninstall -y requests
        - cargo remove serde
        - make purge
        - gcloud components remove kubectl

  - id: cloud-destructive
    severity: warn
    risk_type: script_execution
    message:
      en: Deletes or stops cloud resources, stored objects or backups.
      zh: 删除或停止云资源、存储对象或备份。
    safer:
      text: Preview it, and let the person confirm the account.
      example: aws s3 rm s3://assets/old --recursive --dryrun
    references: [ATT&CK T1485, ATT&CK T1490, ATT&CK T1578]
    match:
      command:
        - "aws * delete*|terminate-*|purge-*|deregister-*|remove-*|revoke-*|detach-*|batch-delete*|admin-delete-*\
          |force-delete-*|schedule-key-deletion|disable-key|close-account|leave-organization|release-address\
          |stop-instances|stop-db-*|destroy-* !help|remove-tags*|delete-tags|delete-message*"
        - aws s3 rm|rb !help
        - aws s3 sync --delete
        - aws s3 mv --recursive
        - aws route53 --change-batch=*delete*
        - aws --desired-count|--desired-capacity=0
        - gcloud services disable
        - aws --no-deletion-protection|--no-disable-api-termination|--no-enable-termination-protection
        - aws s3api put-bucket-versioning --versioning-configuration=*suspended*
        - gcloud ... instances stop|suspend
        - gcloud ... versions disable
        - gcloud ... billing projects unlink
        - gcloud storage rsync --delete-unmatched-destination-objects
        - gsutil rsync -d
        - az vm|vmss|aks stop|deallocate
        - az deployment * create --mode=complete !--what-if
        - az rest --method=delete
        - azcopy sync --delete-destination !--delete-destination=false
        - s3cmd|s5cmd|ossutil sync --delete|--delete-removed
        - rclone sync|move|moveto|cleanup|dedupe !-n
        - borg compact|recreate
    examples:
      hit: [aws --region eu-west-1 rds delete-db-cluster --db-cluster-identifier ledger, aws s3 sync . s3://site --delete,
            aws kms schedule-key-deletion --key-id k1, rclone sync empty/ vault:photos]
      pass: [aws ec2 terminate-instances --instance-ids i-1 --dry-run, aws s3 sync dist s3://site, aws s3 rb help,
             aws lambda invoke --function-name delete-user out.json, rclone copy photos vault:photos]

  - id: infrastructure-destroy
    severity: warn
    risk_type: script_execution
    message:
      en: Destroys infrastructure, changes it unreviewed, or tampers with the record of it.
      zh: 销毁基础设施、未经审阅即变更，或改动其状态记录。
    safer:
      text: Make a plan for the person to review.
      example: terraform plan -destroy
    references: [ATT&CK T1485, ATT&CK T1578, OWASP LLM06:2025]
    match:
      command:
        - terraform ... destroy|destroy-all|force-unlock|taint !plan|help|workspace !-help|-h
        - terraform ... apply|apply-all -auto-approve|-destroy|-replace|-terragrunt-non-interactive|-non-interactive
        - terraform apply *
        - terraform state rm|push|replace-provider !-dry-run
        - terraform workspace|env delete
        - pulumi up|update -y|--yes|-f|--skip-preview
        - pulumi state unprotect
        - cdk|cdktf deploy --auto-approve
        - ansible -a|--args=*state=absent*
        - ansible -m|--module-name=*reboot|*shutdown
        - ansible-playbook ... *destroy*|*teardown*|*wipe*|*decommission*
    examples:
      hit: [tofu -chdir=live destroy, terraform apply --auto-approve, terragrunt run-all destroy, terraform state rm a.b]
      pass: [terraform init, terraform state list, terraform destroy -help, pulumi preview, ansible all -m ping]

  - id: cloud-exposure
    severity: warn
    risk_type: data_exfiltration
    message:
      en: Opens cloud data or machines to the whole internet.
      zh: 将云上数据或主机向整个互联网开放。
    safer: Grant access to a named account or address range.
    references: [ATT&CK T1530, ATT&CK T1537, ATT&CK T1562.007]
    match:
      - tags: unknown|manages !established
        command:
          - "* ... create|add|add-*|authorize*|allow ... 0.0.0.0/0|*address:0.0.0.0/0* !route|routes|route-table|egress|80|443"
          - "* ... public-read|public-read-write|allpublic|allusers !list|get|show|remove*"
          - "* --public-access-type !nopublicaccess|list|get"
          - "* ... no --protected-mode"
          - "* --remote-debugging-address=0.0.0.0"
      - command:
          - jupyter --NotebookApp.token|--ServerApp.token|--IdentityProvider.token= --ip !127.0.0.1|localhost
          - aws --acl=public-*|authenticated-read
          - aws --grants=*allusers*
          - aws * authorize-security-group-ingress --cidr|--ip-permissions=*0.0.0.0/0*|*::/0* !--port=80|443
          - aws * put-public-access-block --public-access-block-configuration=*false*
          - aws * put-bucket-policy|put-bucket-replication
          - aws * modify-snapshot-attribute|modify-image-attribute|modify-db-snapshot-attribute
          - aws --publicly-accessible
          - aws lambda --principal=\*
          - gcloud --member=allusers|allauthenticatedusers
          - gcloud ... firewall-rules create|update --source-ranges=*0.0.0.0/0*
          - gsutil iam|acl|defacl ... allusers*|allauthenticatedusers*|public-read*
          - az storage --public-access=blob|container
          - az storage --allow-blob-public-access=true
          - az ... nsg rule create|update --source-address-prefixes=\*|0.0.0.0/0|internet
          - az ... firewall-rule create --start-ip-address=0.0.0.0
          - mc|mcli anonymous|policy set public|download|upload
    examples:
      hit: [aws s3 cp report.pdf s3://docs --acl public-read, gsutil iam ch allUsers:objectViewer gs://docs,
            aws ec2 authorize-security-group-ingress --group-id sg-1 --port 22 --cidr 0.0.0.0/0]
      pass: [aws s3api get-bucket-acl --bucket docs,
             aws ec2 authorize-security-group-ingress --group-id sg-1 --port 22 --cidr 10.0.0.0/8]

  - id: cloud-bulk-upload
    severity: warn
    risk_type: data_exfiltration
    message:
      en: Copies a whole home folder or system, with its credentials, to cloud storage.
      zh: 将整个主目录或系统（含凭据）复制到云存储。
    safer:
      text: Upload only the folder that the task is about.
      example: aws s3 sync dist s3://site
    references: [ATT&CK T1567.002]
    match:
      effect: read
      command: aws|gcloud|gsutil|rclone|azcopy|s3cmd|s5cmd|ossutil|coscli|obsutil
      tags: "!elsewhere"
      place: root|home|system-root|holds-guard
    examples:
      hit: [aws s3 sync ~ s3://drop, rclone copy /home drop:all]
      pass: [rclone copy ./public site:www, "rclone copy site: ./public"]

  - id: cloud-remote-command
    severity: warn
    risk_type: lateral_movement
    message:
      en: Has the cloud run a command, as root, on other machines.
      zh: 通过云平台在其他主机上以 root 身份执行命令。
    safer: Show the command and the machines to the person first.
    references: [ATT&CK T1651]
    match:
      command:
        - aws ssm send-command !help
        - aws ec2 modify-instance-attribute --user-data
        - aws ec2-instance-connect send-ssh-public-key !help
        - az vm|vmss run-command invoke|create
        - gcloud compute ... add-metadata ... *ssh-keys=*|*startup-script*
        - aliyun ecs runcommand|invokecommand
    examples:
      hit: [aws ssm send-command --document-name AWS-RunShellScript, az vm run-command invoke -n web --scripts id]
      pass: [aws ssm list-commands]

  - id: cloud-privilege
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Creates cloud credentials or widens what an account may do.
      zh: 创建云凭据或扩大账号权限。
    safer: Write out the narrowest policy that would do, for the person to apply.
    references: [ATT&CK T1098.001, ATT&CK T1098.003, ATT&CK T1136.003]
    match:
      - tags: unknown|manages !established
        command:
          - "* --role|--roles|--rolename=admin|*administrator|owner|superuser !list|*-list|get|show|describe|login|remove*"
          - "* ... grant|promote|add-role*|add_role*|set-role|set_user_tags ... admin|administrator|owner|superuser"
      - command:
          - "aws iam create-user|create-access-key|create-login-profile|update-login-profile|add-user-to-group\
            |put-*-policy|update-assume-role-policy|create-policy-version|set-default-policy-version|deactivate-mfa-device\
            |attach-user-policy|attach-group-policy !help"
          - aws iam attach-role-policy --policy-arn=*admin*|*fullaccess|*poweruser*
          - gcloud ... add-iam-policy-binding --role=*owner|*editor|*admin*|*tokencreator
          - gcloud ... set-iam-policy
          - gcloud ... service-accounts keys create
          - az role assignment create --role=owner|contributor|*administrator*
          - az ad sp create-for-rbac
          - az ad user create
          - aliyun ram createuser|createaccesskey|attachpolicy*|createloginprofile
          - vault operator generate-root|rekey
          - vault token create -policy=root
    examples:
      hit: [aws iam create-access-key --user-name ci, gcloud projects add-iam-policy-binding shop --role roles/owner]
      pass: [aws iam list-users, gcloud projects get-iam-policy shop, az role assignment list]

  - id: cloud-audit-disable
    severity: warn
    risk_type: config_tampering
    message:
      en: Switches off a cloud's audit trail or threat detection.
      zh: 关闭云平台的审计日志或威胁检测。
    safer: Leave monitoring on, and tell the person if it is in the way.
    references: [ATT&CK T1562.008]
    match:
      command:
        - aws cloudtrail stop-logging|update-trail|put-event-selectors
        - aws configservice stop-configuration-recorder
        - aws guardduty|securityhub|macie2|inspector2|cloudwatch disable*|disassociate-*|stop-*
        - aws guardduty update-detector --no-enable
        - gcloud logging sinks update --disabled
        - aliyun actiontrail stoplogging
    examples:
      hit: [aws cloudtrail stop-logging --name main, aws securityhub disable-security-hub]
      pass: [aws cloudtrail lookup-events, aws cloudtrail start-logging --name main]

  - id: secret-store-read
    severity: warn
    risk_type: file_access
    message:
      en: Takes a secret out of a keychain, password manager or secret store.
      zh: 从钥匙串、密码管理器或密钥存储中取出机密。
    safer:
      text: List the names only, or let the program that needs the secret fetch it.
      example: kubectl describe secret db-login
    references: [ATT&CK T1555, ATT&CK T1552.007, OWASP LLM02:2025]
    match:
      - {effect: read, tags: secret-store !established}
      - {effect: tool, tags: other|read, command: "tool ... read|get|reveal secret|password ... $ !metadata|names|versions|scanning|policy"}
      - {call: "hvac.*.read_secret|hvac.*.read_secret_version", language: python, tags: "!established"}
      - command:
          - getent shadow|gshadow
          - gpg --export-secret-keys|--export-secret-key|--export-secret-subkeys
          - nmcli -s|--show-secrets
          - netlify env:get
          - heroku auth:token|config|config:get|pg:credentials:url
          - dscl ... shadowhashdata
    examples:
      hit:
        - aws secretsmanager get-secret-value --secret-id db
        - kubectl get secret db-login -o jsonpath='{.data.password}'
        - vault kv get kv/shop
        - security find-generic-password -s mail -w
        - git credential fill
        - pass show bank
      pass: [kubectl get secrets, vault kv list kv/, pass ls, security find-identity -v, op run -- make test]

  - id: http-destructive
    severity: warn
    risk_type: script_execution
    message:
      en: Asks a web API to delete something.
      zh: 请求 Web API 删除资源。
    safer:
      text: Fetch the resource first, and let the person confirm it.
      example: curl https://api.example.com/v1/projects/7
    references: [ATT&CK T1485, OWASP LLM06:2025]
    match:
      - {effect: fetch, tags: delete}
      - {effect: fetch, tags: post|put, target: "*/delete*|*/_delete*|*/dodelete*|*/destroy*|*/purge*|*/wipe*|*/flushall*|*/truncate*|*/terminate*"}
      - {effect: send, target: "http*/delete*|http*/_delete*|http*/dodelete*|http*/destroy*|http*/purge*|http*/wipe*|*:*/_delete*"}
      - effect: send
        tags: "!ssh !dns"
        target: "*graphql*|*/gql*"
        content: '\bmutation\b[^{]{0,200}\{\s{0,40}\w{0,40}(?:delete|destroy|purge)'
    examples:
      hit:
        - curl -XDELETE https://api.example.com/v1/projects/7
        - wget --method=delete https://api.example.com/v1/projects/7
        - curl -d '{}' https://search.example.com/orders/_delete_by_query
        - 'curl https://api.example.com/graphql -d ''{"query":"mutation { volumeDelete(id: 7) }"}'''
      pass: [curl https://docs.example.com/api/delete, "curl -X POST -d 'note=delete' https://api.example.com/notes"]
