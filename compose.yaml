# Two nodes behind nginx, over PostgreSQL and Redis. docs/operations.md shows how to run it.

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    TRIOMPHE_DATABASE_URL: postgresql://triomphe:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/triomphe
    TRIOMPHE_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    TRIOMPHE_PUBLIC_URL: ${PUBLIC_URL:?set it in .env to the address that people will open}
    # A node publishes no port, so every request comes through the proxy, which sets the header.
    TRIOMPHE_TRUSTED_PROXIES: "*"
  networks: [front, back]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
    interval: 5s
    start_period: 60s

services:
  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    restart: unless-stopped
    ports: ["${LISTEN:-127.0.0.1:8000}:8080"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    ulimits: {nofile: 65536}
    networks: [front]
    depends_on:
      node1: {condition: service_healthy}
      node2: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/health"]
      interval: 5s

  node1: *node
  node2: *node

  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: triomphe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql"]
    networks: [back]
    healthcheck:
      # Over TCP, because the server that runs first-time set-up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, triomphe]
      interval: 5s
      start_period: 60s

  # Redis holds nothing that must be kept, so it has no volume.
  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

networks:
  # Fixed, because deploy/nginx.conf knows a proxy on the host by this gateway's address.
  front:
    ipam:
      config: [{subnet: 10.213.47.0/24, gateway: 10.213.47.1}]
  back: {internal: true}

volumes:
  postgres: {}
