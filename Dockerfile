FROM python:3.11-slim-bookworm AS base
ENV PATH=/opt/tallyport/bin:$PATH \
    XDG_CACHE_HOME=/opt/tallyport/cache


FROM base AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/tallyport \
    UV_PYTHON_DOWNLOADS=never \
    UV_NO_CACHE=1
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv==0.14.0
WORKDIR /build
# The libraries first, so that a change of code does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --locked --no-dev --all-extras --no-install-project
COPY README.md LICENSE ./
COPY src src
RUN /opt/uv/bin/uv sync --locked --no-dev --all-extras --no-editable
# These build the index of places and the OCR networks, which each new container would otherwise do.
RUN echo '{"name": "Lisbon", "context": []}' > /build/name.jsonl \
    && tallyport places resolve < /build/name.jsonl \
    && TALLYPORT_HOME=/build/home tallyport doctor


FROM base
# The base image has no bytecode for the standard library, and its user could not write any.
RUN python3 -m compileall -q -x '/(tests?|site-packages)/' \
        "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data tallyport \
    && install -d -o tallyport -g tallyport -m 700 /data
COPY --from=build /opt/tallyport /opt/tallyport
ENV TALLYPORT_HOME=/data \
    TALLYPORT_LOG=warning
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=20s --start-period=2m \
    CMD ["python3", "-c", "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tallyport"]
CMD ["serve", "--host", "0.0.0.0"]
