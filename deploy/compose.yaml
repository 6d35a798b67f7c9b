# One node behind Caddy, which gets and renews the certificate. See docs/hosting.md.
# The file .env in this folder holds DOMAIN, and any MANCALA_ settings.
name: mancala

services:
  mancala:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      # No port is published, so requests come from Caddy alone, at whichever private address Docker gave it.
      MANCALA_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?write DOMAIN=your.host.name in deploy/.env}
      UPSTREAM: mancala:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./caddy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
