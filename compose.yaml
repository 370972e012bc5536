# Tallyport behind HTTPS, on PostgreSQL. Settings go in .env: see docs/deployment.md.
name: tallyport

x-tallyport: &tallyport
  build: .
  env_file: .env
  environment:
    TALLYPORT_URL: https://${TALLYPORT_DOMAIN}
    DATABASE_URL: postgresql://tallyport:${POSTGRES_PASSWORD}@database/tallyport
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  proxy:
    image: caddy:2
    environment:
      TALLYPORT_DOMAIN: ${TALLYPORT_DOMAIN:?set it in .env to the name that people will open}
      TALLYPORT_UPSTREAM: web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

  web:
    <<: *tallyport
    command: [serve, --host, 0.0.0.0, --no-worker]

  worker:
    <<: *tallyport
    command: [worker]
    healthcheck:
      test: [CMD, tallyport, health, --worker]
      interval: 1m
      timeout: 30s
      start_period: 2m

  database:
    image: postgres:17
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: tallyport
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to the output of openssl rand -hex 24}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, since the server that first fills the volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tallyport]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  certificates:
  data:
  database:
