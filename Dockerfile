# One image for Dataflow's workers and for the command (docs/dataflow.md):
#   docker build -t noiviet .
#   docker run --rm -v "$PWD:/data" --entrypoint noiviet noiviet build --out release

# A job must be launched with the same versions of Python and Beam that its workers have.
ARG PYTHON_VERSION=3.11
ARG BEAM_VERSION=2.79.0

FROM apache/beam_python${PYTHON_VERSION}_sdk:${BEAM_VERSION} AS beam

FROM python:${PYTHON_VERSION}-slim
ARG BEAM_VERSION
# For `noiviet noisy` with real engines: --build-arg EXTRAS=gcp,speech
ARG EXTRAS=gcp

COPY --from=beam /opt/apache/beam /opt/apache/beam
RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir "apache-beam==${BEAM_VERSION}" "/source[${EXTRAS}]"

# Dataflow runs one process a core, and everything that they need is installed above.
ENV OMP_NUM_THREADS=1 RUN_PYTHON_SDK_IN_DEFAULT_ENVIRONMENT=1
WORKDIR /data
ENTRYPOINT ["/opt/apache/beam/boot"]
