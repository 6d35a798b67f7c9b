# Build it from the repository's root: docker build -f deploy/Dockerfile -t mancala .

FROM rust:1.95-slim-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry,sharing=locked \
    --mount=type=cache,target=/source/target,sharing=locked \
    cargo build --locked --release && install --strip target/release/mancala /usr/local/bin/

FROM debian:bookworm-slim
# For TLS to PostgreSQL and NATS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /usr/local/bin/mancala /usr/local/bin/
# A new volume takes its owner from this folder.
RUN install --directory --owner=10001 --group=10001 --mode=700 /data
USER 10001:10001
ENV MANCALA_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=10s CMD ["mancala", "health"]
ENTRYPOINT ["mancala"]
CMD ["serve"]
