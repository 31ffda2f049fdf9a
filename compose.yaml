# A public site. It needs MUSTER_DOMAIN and POSTGRES_PASSWORD in a file .env beside it; see docs/hosting.md.
services:
  muster:
    build:
      context: .
      dockerfile: Containerfile
    init: true
    restart: unless-stopped
    environment:
      MUSTER_URL: https://${MUSTER_DOMAIN:?Set MUSTER_DOMAIN in .env}
      DATABASE_URL: postgres://muster@database:5432/muster
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - muster:/var/lib/muster
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: muster
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "muster"]
      interval: 5s
      retries: 24

  https:
    image: caddy:2
    restart: unless-stopped
    environment:
      MUSTER_DOMAIN: ${MUSTER_DOMAIN:?Set MUSTER_DOMAIN in .env}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  muster:
  database:
  certificates:
