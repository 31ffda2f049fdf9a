# Muster as one image. compose.yaml adds PostgreSQL and HTTPS; docs/hosting.md says what has been tried.
FROM python:3.11-slim AS build
COPY . /opt/muster-source
RUN python -m venv /opt/muster
RUN /opt/muster/bin/pip install --no-cache-dir --constraint /opt/muster-source/constraints.txt "/opt/muster-source[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/muster /opt/muster
RUN install -d -o 10001 -g 10001 -m 700 /var/lib/muster
ENV MUSTER_DATA_DIR=/var/lib/muster PATH=/opt/muster/bin:$PATH
USER 10001:10001
VOLUME /var/lib/muster
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["muster", "serve", "--host", "0.0.0.0", "--port", "8000"]
