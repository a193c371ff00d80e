# Copy env.example to .env in this folder and fill it in. Then, here: docker compose --profile tls up -d
name: clue

x-clue: &clue
  image: clue-by-mail
  pull_policy: never
  env_file: .env
  environment:
    CLUE_PRODUCTION: "true"
    DATABASE_URL: postgres://clue:${POSTGRES_PASSWORD:?set it in .env}@postgres/clue
    REDIS_URL: redis://redis/0
  volumes: ["data:/data"]
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

# The image's health check asks the web server, whose /healthz also shows whether beat and a worker are at work.
x-background: &background
  <<: *clue
  healthcheck: {disable: true}

services:
  migrate:
    <<: *background
    build: {context: .., dockerfile: docker/Dockerfile}
    command: clue migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *clue
    command: clue web
    ports: ["127.0.0.1:8000:8000"] # for a proxy of your own

  worker:
    <<: *background
    command: clue worker --queues clock,turns

  mailer:
    <<: *background
    command: clue worker --queues mail --processes 4

  background:
    <<: *background
    command: clue worker --queues collect,background

  beat:
    <<: *background
    command: clue beat

  smtp:
    <<: *clue
    command: clue smtp
    ports: ["${PUBLISH_SMTP:-25}:2525"]
    healthcheck:
      test: [CMD, python, -c, "import smtplib; smtplib.SMTP('127.0.0.1', 2525, 'localhost', 5).quit()"]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: clue
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, clue]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # the database is the truth, so Redis keeps nothing
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  caddy:
    profiles: [tls]
    image: caddy:2
    environment:
      CLUE_URL: ${CLUE_URL:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    restart: unless-stopped
    depends_on: [web]

volumes:
  caddy:
  data:
  postgres:
