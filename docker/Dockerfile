# From the top of the checkout: docker build -f docker/Dockerfile -t clue-by-mail .
FROM python:3.13-slim AS build
RUN python -m venv /opt/clue
COPY requirements/run.txt /src/requirements/run.txt
RUN /opt/clue/bin/pip install --no-cache-dir -r /src/requirements/run.txt
COPY pyproject.toml README.md LICENSE /src/
COPY clue_site /src/clue_site
COPY games /src/games
COPY templates /src/templates
RUN /opt/clue/bin/pip install --no-cache-dir --no-deps /src

FROM python:3.13-slim
# The mailed board draws an edition's names, in whatever script, with these.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home clue && install -d -o clue -m 700 /data
COPY --from=build /opt/clue /opt/clue
ENV PATH=/opt/clue/bin:$PATH PYTHONUNBUFFERED=1 CLUE_DATA_DIR=/data
ENV CLUE_WEB_LISTEN=0.0.0.0:8000 CLUE_SMTP_LISTEN=0.0.0.0:2525
USER clue
WORKDIR /data
VOLUME /data
EXPOSE 8000 2525
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
CMD ["clue", "serve"]
