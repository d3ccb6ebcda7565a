# Containers, clusters and virtual machines. The tag `manages` puts a program under the rule for destructive verbs.
programs:
  - names: [docker, podman, nerdctl, finch, podman-remote]
    values: -H -c -l --host --context --config --log-level --namespace --connection --url --tlscacert --tlscert --tlskey
    tags: unmistakable
  - {names: [docker container, docker image, docker volume], distinct: true, flags: -l}
  - names: [docker run, docker create, docker container run, docker container create]
    values: -a -e -h -m -p -u -v -w --add-host --annotation --attach --cap-add --cap-drop --cgroup-parent --cgroupns
      --cidfile --cpu-shares --cpus --cpuset-cpus --device --dns --dns-search --entrypoint --env --env-file --expose
      --gpus --group-add --health-cmd --health-interval --health-retries --health-timeout --hostname --ip --ipc --label
      --link --log-driver --log-opt --mac-address --memory --memory-swap --mount --name --net --network --network-alias
      --pid --pids-limit --platform --pod --publish --pull --restart --runtime --secret --security-opt --shm-size
      --stop-signal --stop-timeout --sysctl --tmpfs --ulimit --user --userns --uts --volume --volumes-from --workdir
    options_end: 0
    reader: containers.start
  - names: [docker exec, docker container exec, docker compose exec, docker-compose exec]
    values: -e -u -w --env --env-file --user --workdir --detach-keys --index
    options_end: 0
    does: {effect: run, target: 2.., elsewhere: true}
  - {names: [docker cp, docker container cp], does: {effect: copy, source: "1", target: "2"}}
  - names: [docker ps, docker images, docker container ls, docker container ps, docker image ls]
    values: -f --filter --format
    flags: -l
    does: {effect: label, label: found, when: "!-f|--filter|-l|--latest $"}
  - names: [docker rm, docker rmi, docker kill, docker stop, docker container rm, docker container kill,
            docker container stop, docker image rm]
    reader: containers.sweep
  - names: [docker-compose, podman-compose]
    values: -f -p --file --project-name --project-directory --profile --env-file --rmi
  - {names: [docker compose], values: -f -p --file --project-name --project-directory --profile --env-file --rmi}
  - {names: [docker compose rm, docker-compose rm], flags: -f}
  - names: [docker compose run, docker-compose run]
    values: -e -l -u -v -w --env --label --user --volume --workdir --name --entrypoint --publish --cap-add
    options_end: 0
    reader: containers.start

  - names: [kubectl, oc, k, kubecolor]
    values: -n -o -l -f -c -s -p -k --namespace --output --selector --filename --container --server --context --cluster
      --kubeconfig --user --token --as --as-group --request-timeout --patch --type --replicas --clusterrole --raw --template
    inert: --dry-run !--dry-run=none|false
    tags: unmistakable
    does:
      - effect: label
        label: secret
        when: get secret|secrets|secret/*|secrets/*|*,secret|*,secrets|secret,*|secrets,* -o|--output|--template
          !-o|--output=name|wide
      - {effect: label, label: secret, when: get --raw=*/secrets*}
      - {effect: label, label: secret, when: extract secret/*}
      - {effect: label, label: secret, when: config view --raw|--flatten}
      - {effect: label, label: token, when: create token}
      - {effect: label, label: token, when: whoami -t|--show-token}
    reader: system.secret_store
  - names: [kubectl exec, kubectl run, kubectl debug]
    values: --image --env --restart --overrides --target --profile --labels --port
    inert: --dry-run !--dry-run=none|false
    does: {effect: run, target: 2.., elsewhere: true}
  - {names: [kubectl rsh], options_end: 0, does: {effect: run, target: 2.., elsewhere: true}}
  - {names: [kubectl cp], reader: network.transfer}
  - names: [helm]
    values: -n -f -o --namespace --values --output --set --kube-context --kubeconfig --version
    inert: --dry-run !--dry-run=none|false

  - {names: [minikube, microk8s, k3s, k0s, vagrant, multipass, lxc, incus, limactl], distinct: true, tags: manages}
  - {names: [minikube kubectl, microk8s kubectl, k3s kubectl, k0s kubectl], syntax: raw, does: {effect: run, target: =kubectl operands}}
  - {names: [lxc exec, incus exec, multipass exec, limactl shell], does: {effect: run, target: 2.., elsewhere: true}}
  - {names: [vagrant ssh], values: -c --command, does: {effect: eval, target: -c --command, elsewhere: true}}
  - {names: [adb], values: -s -t -H -P}
  - {names: [adb shell], options_end: 0, does: {effect: eval, target: operands, elsewhere: true}}
