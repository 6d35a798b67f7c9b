# Two nodes on PostgreSQL and NATS, behind Caddy. See docs/nodes.md.
# The file .env in this folder holds DOMAIN, POSTGRES_PASSWORD, NATS_PASSWORD, and any MANCALA_ settings.
name: mancala

services:
  node1: &node
    extends:
      file: compose.yaml
      service: mancala
    environment:
      # This traffic never leaves Docker's own network.
      MANCALA_DATABASE: postgres://mancala:${POSTGRES_PASSWORD}@postgres/mancala?sslmode=disable
      MANCALA_NATS: nats://mancala:${NATS_PASSWORD}@nats:4222
    depends_on:
      postgres:
        condition: service_healthy
      nats:
        condition: service_started

  node2: *node

  caddy:
    extends:
      file: compose.yaml
      service: caddy
    environment:
      UPSTREAM: node1:8080 node2:8080
    volumes:
      - ./caddy/nodes.Caddyfile:/etc/caddy/Caddyfile:ro

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: mancala
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?write POSTGRES_PASSWORD in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on a Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mancala]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  nats:
    image: nats:2
    command: [--user, mancala, --pass, "${NATS_PASSWORD:?write NATS_PASSWORD in deploy/.env}"]
    restart: unless-stopped

volumes:
  # The nodes share it for the solver's table. It is the one-node file's volume, so `mancala migrate` finds its games.
  data:
  certificates:
  postgres:
