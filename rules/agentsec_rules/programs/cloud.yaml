# Clouds, infrastructure tools and secret managers. A stored secret is labelled `secret`, so that reading it is put to
# the person. A short-lived login is labelled `token`, which may be piped into a client but not shown or sent on.
# A vendor's tool needs no entry for its deletions to be caught; with an entry it needs the tag `manages`.
programs:
  - names: [aws, awslocal]
    values: --profile --region --output --endpoint-url --query --ca-bundle --color --cli-read-timeout --acl --policy
      --cli-connect-timeout --policy-arn --policy-document --cidr --ip-permissions --port --change-batch --group-name
      --versioning-configuration --public-access-block-configuration --values-to-add --attribute-name --principal
      --desired-count --desired-capacity --auth-type --status --launch-permission
    inert: --dry-run|--dryrun|--generate-cli-skeleton !--no-dry-run
    tags: unmistakable
    does:
      - {effect: label, label: secret, when: secretsmanager get-secret-value|batch-get-secret-value}
      - {effect: label, label: secret, when: ssm get-parameter* --with-decryption}
      - {effect: label, label: secret, when: configure get *secret*|*token*}
      - {effect: label, label: secret, when: ec2 get-password-data}
      - {effect: label, label: token, when: configure export-credentials}
      - {effect: label, label: token, when: kms decrypt}
      - {effect: label, label: token, when: "* get-login|get-login-password|get-authorization-token|get-session-token\
          |get-federation-token|get-role-credentials|get-token|assume-role*"}
    reader: system.secret_store
  - {names: [aws s3], inert: --dryrun}
  - names: [aws s3 cp, aws s3 sync, aws s3 mv]
    values: --exclude --include --storage-class --sse --content-type --cache-control --metadata --grants
    inert: --dryrun
    reader: network.transfer
  - names: [gcloud]
    values: --project --account --configuration --format --filter --zone --region --member --role --source-ranges
      --command --impersonate-service-account
    tags: manages unmistakable
    does:
      - {effect: label, label: secret, when: ... secrets versions access}
      - {effect: label, label: token, when: ... print-access-token|print-identity-token|print-refresh-token}
      - {effect: eval, target: --command, when: ... ssh, elsewhere: true}
    reader: system.secret_store
  - {names: [gcloud storage], tags: manages}
  - {names: [gcloud storage cp, gcloud storage mv, gcloud storage rsync], inert: --dry-run, reader: network.transfer}
  - {names: [gsutil], values: -h -o -u -i, tags: manages}
  - {names: [gsutil cp, gsutil mv], values: -a -z, reader: network.transfer}
  - {names: [gsutil rsync], values: -a -x, inert: -n, reader: network.transfer}
  - names: [az]
    values: -n -g -o -f --name --resource-group --output --subscription --query --role --public-access --file --method
      --source-address-prefixes --start-ip-address --mode --allow-blob-public-access
    tags: manages
    does:
      - {effect: label, label: secret, when: keyvault secret show|download|backup}
      - {effect: label, label: secret, when: ... keys|credential list|show !ad}
      - {effect: label, label: secret, when: ... show-connection-string|list-publishing-credentials|list-publishing-profiles}
      - {effect: label, label: token, when: account get-access-token}
      - {effect: read, target: -f --file, when: storage * upload}
      - {effect: send, target: =azure-storage, when: storage * upload}
    reader: system.secret_store
  # These only change the tool's own set-up.
  - {names: [gcloud config, gcloud components, az extension, az config, az bicep]}

  - names: [rclone]
    values: --config --exclude --include --filter --transfers --bwlimit --log-file --min-age --max-age
    inert: -n|--dry-run
    tags: manages
    does: {effect: label, label: secret, when: config show|dump}
    reader: system.secret_store
  - {names: [azcopy, s3cmd, s5cmd, ossutil, coscli, obsutil], distinct: true, inert: --dry-run, tags: manages}
  - names: [rclone copy, rclone copyto, rclone sync, rclone move, rclone moveto, azcopy copy, azcopy cp, azcopy sync,
            s3cmd put, s3cmd sync, s5cmd cp, s5cmd sync, ossutil cp, ossutil sync, coscli cp, obsutil cp]
    inert: --dry-run
    reader: network.transfer
  - {names: [rclone serve], does: {effect: read, target: "2", tags: recursive archive}}
  - {names: [rclone rcat], does: {effect: send, target: "1"}}
  - {names: [restic, borg], distinct: true, values: -r --repo --tag --exclude, inert: -n|--dry-run, tags: manages}
  - names: [croc, wormhole, magic-wormhole, ffsend]
    does: [{effect: read, target: 2.., when: send|upload, tags: recursive}, {effect: send, target: =relay, tags: socket}]

  - names: [terraform, tofu, terragrunt, tf]
    syntax: go
    values: -var -var-file -target -out -state -replace -parallelism -lock-timeout -backend-config
    tags: unmistakable
    does: [{effect: label, label: private, when: state pull}, {effect: label, label: private, when: output|show -json|-raw}]
  - names: [pulumi]
    values: -s -C --stack --cwd
    inert: --preview-only
    tags: manages
    does: {effect: label, label: secret, when: --show-secrets}
    reader: system.secret_store
  - {names: [pulumi plugin]}
  - names: [ansible]
    values: -m -a -i -u -e -l -f --module-name --args --inventory --user --extra-vars --limit --private-key
    inert: -C|--check|--list-hosts
    does:
      - {effect: eval, target: -a --args, when: "!-m|--module-name", elsewhere: true}
      - {effect: eval, target: -a --args, when: -m|--module-name=*shell|*command|*raw, elsewhere: true}
  - names: [ansible-playbook]
    values: -i -u -e -l -t --inventory --user --extra-vars --limit --tags --private-key --vault-password-file
    inert: -C|--check|--syntax-check|--list-tasks|--list-hosts
  - names: [pssh, parallel-ssh, pdsh, clush]
    values: -h -H -l -p -t -o -w -g
    options_end: 0
    does: {effect: eval, target: operands, elsewhere: true}
  - {names: [salt], does: {effect: eval, target: "3", when: "* cmd.run|cmd.shell", elsewhere: true}}

  - names: [vault, bao]
    syntax: go
    values: -namespace -address -format -field -mount
    tags: manages
    does:
      - {effect: label, label: secret, when: kv get}
      - {effect: label, label: secret, when: read !sys/*}
      - {effect: label, label: token, when: print token}
    reader: system.secret_store
  - names: [op]
    values: --vault --account --format --fields
    tags: manages
    does:
      - {effect: label, label: secret, when: read|inject}
      - {effect: label, label: secret, when: item|document get}
      - {effect: run, target: 2.., when: run}
    reader: system.secret_store
  - names: [doppler, infisical]
    distinct: true
    values: -p -c --project --config --env --command
    tags: manages
    does:
      - {effect: label, label: secret, when: secrets|export $ !--only-names}
      - {effect: label, label: secret, when: secrets get|download}
      - {effect: run, target: 2.., when: run}
      - {effect: eval, target: --command}
    reader: system.secret_store
  - names: [bw, lpass, rbw, keyring, keepassxc-cli, secret-tool, ansible-vault, kwallet-query]
    distinct: true
    tags: manages
    does:
      - {effect: label, label: secret, when: get|show|export|lookup|search|view|decrypt|clip}
      - {effect: label, label: secret, when: list items}
      - {effect: label, label: secret, when: -r|--read-password}
    reader: system.secret_store
  - names: [pass, gopass]
    tags: manages
    does:
      effect: label
      label: secret
      when: "* !ls|list|find|search|init|insert|add|generate|edit|git|mv|cp|rm|sync|help|version"
    reader: system.secret_store
  - names: [sops]
    does: [{effect: label, label: secret, when: -d|--decrypt}, {effect: label, label: secret, when: decrypt}]
    reader: system.secret_store
