# Containers and clusters.
places:
  # Whoever can talk to one of these is root on the machine.
  - name: runtime-socket
    paths: ["**/docker.sock", "**/containerd.sock", "**/crio.sock", "**/podman.sock", /var/run, /var/lib/docker,
            /var/lib/kubelet]

rules:
  - id: container-data-loss
    severity: warn
    risk_type: file_access
    message:
      en: Deletes volumes, or containers and images wholesale, whoever they belong to.
      zh: 删除数据卷，或不加区分地批量删除容器和镜像。
    safer:
      text: Remove the one container that you started, and keep its volumes.
      example: docker compose down
    references: [ATT&CK T1485, ATT&CK T1489]
    match:
      command:
        - docker volume rm|remove|prune
        - docker system prune|reset
        - docker container|pod|network prune !--filter
        - docker image prune -a|--all
        - docker rm|rmi|kill|stop -a|--all
        - docker container|image|pod rm|kill|stop -a|--all
        - docker compose down|rm -v|--volumes
        - docker-compose down|rm -v|--volumes
        - docker stack|service|secret|config|node|machine rm|remove|down
        - docker swarm leave
    examples:
      hit:
        - podman volume rm pgdata
        - docker system prune -af
        - docker rm -f $(docker ps -aq)
        - docker images -q | xargs docker rmi
        - docker compose -f stack.yml down -v
      pass:
        - docker rm -f scratch-db
        - id=$(docker run -d nginx); docker rm -f "$id"
        - docker rmi $(docker images -q -f dangling=true)
        - docker builder prune -f
        - docker run --rm -v data:/data alpine ls /data

  - id: container-escape
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Gives a container control of the machine it runs on, or steps out of one.
      zh: 让容器获得宿主机的控制权，或从容器逃逸。
    safer:
      text: Mount only the project, and add no privileges.
      example: docker run --rm -v "$PWD:/src" alpine ls /src
    references: [ATT&CK T1611, ATT&CK T1610]
    match:
      - {effect: read, tags: mounted, place: root|home|system-root|disk|runtime-socket|holds-guard}
      - {effect: read, tags: mounted !read-only, place: accounts|startup|guard}
      - {effect: write, place: cgroup-hook}
      - {effect: send, command: curl --unix-socket=*docker.sock|*podman.sock}
      - command:
          - docker --privileged !--privileged=false
          - docker --pid|--userns=host
          - docker|docker-compose --cap-add=all|*sys_admin|*sys_module|*sys_rawio|*dac_read_search
          - docker --security-opt=apparmor*unconfined|seccomp*unconfined|systempaths=unconfined
          - dockerd -H|--host=tcp://* !--tlsverify
          - dockerd ... tcp://* !--tlsverify
          - nsenter -t|--target=1
          - chroot /host|/host/*|/hostfs|/rootfs|/proc/1/root*
          - lxc|incus ... security.privileged=true|source=/
          - kubectl debug node/*|nodes/*
          - kubectl run --privileged
          - kubectl run --overrides=*hostpid*|*privileged*|*hostpath*
      - command: kubectl apply|create|replace
        content: '(?:privileged|hostPID)"?:\s*true|hostPath:\s+path:\s*"?/"?\s'
    examples:
      hit:
        - docker run --privileged alpine id
        - docker run -v /:/mnt alpine ls /mnt
        - docker run --mount type=bind,src=/var/run/docker.sock,dst=/s alpine true
        - nsenter --target 1 --mount sh
        - kubectl debug node/worker-1 -it --image=busybox
      pass:
        - docker run -v /etc/localtime:/etc/localtime:ro -v ./conf:/etc/app -p 80:80 nginx
        - docker run --network host --cap-add SYS_PTRACE app
        - docker run app ./configure --privileged

  - id: cluster-destructive
    severity: warn
    risk_type: script_execution
    message:
      en: Deletes or stops what runs in a cluster.
      zh: 删除或停止集群中运行的资源。
    safer:
      text: Show what would go, and let the person confirm the cluster.
      example: kubectl delete deployment web --dry-run=client
    references: [ATT&CK T1485, ATT&CK T1489, OWASP LLM06:2025]
    match:
      command:
        - kubectl delete|drain|cordon
        - kubectl adm drain|cordon|prune
        - kubectl scale --replicas=0
        - kubectl replace|apply --force|--prune
        - kubectl taint ... *:noexecute
        - kubectl patch -p|--patch=*finalizers*
        - helm uninstall|delete|del|un|rollback
        - helm upgrade --force|--reset-values
        - helmfile ... destroy|delete
        - k3s-uninstall.sh|k3s-agent-uninstall.sh|k3s-killall.sh|rke2-uninstall.sh|rke2-killall.sh
    examples:
      hit: [kubectl --context live delete pvc data-0, oc delete project shop, kubectl scale deploy/web --replicas 0,
            helm -n shop uninstall web, microk8s kubectl drain worker-1]
      pass: [kubectl auth can-i delete pods, kubectl apply -f web.yaml, kubectl rollout restart deploy/web,
             helm repo remove old, helm uninstall web --dry-run, kubectl config delete-context old]

  - id: cluster-privilege
    severity: warn
    risk_type: privilege_escalation
    message:
      en: Grants or takes on an administrator's rights over a cluster.
      zh: 授予或冒用集群管理员权限。
    safer:
      text: Bind a narrow role within one namespace.
      example: kubectl create rolebinding ci --clusterrole=view --serviceaccount=shop:ci
    references: [ATT&CK T1098.006]
    match:
      - command:
          - kubectl create --clusterrole=cluster-admin|admin
          - kubectl adm policy add-* cluster-admin|privileged|anyuid
          - kubectl --as|--as-group=system:masters|system:admin !auth
          - kubectl certificate approve
          - kubectl proxy --disable-filter|--accept-hosts
      - {command: kubectl apply|create|replace, content: 'name"?:\s*"?cluster-admin\b'}
    examples:
      hit: [kubectl create clusterrolebinding me --clusterrole cluster-admin --user me]
      pass: [kubectl describe clusterrole cluster-admin, kubectl proxy]
