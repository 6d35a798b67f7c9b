//! Serves the page, which the build script has made from `client/`.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use parking_lot::Mutex;

use super::{Visitor, Web};

include!(concat!(env!("OUT_DIR"), "/page_files.rs"));

/// Images in `data:` addresses are the stylesheet's wood grain.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'self'; \
    form-action 'none'; frame-ancestors 'none'";

/// A file with its content's hash in its name.
struct File {
    name: &'static str,
    plain: &'static [u8],
    brotli: &'static [u8],
    gzip: &'static [u8],
}

pub fn routes() -> Router<Arc<Web>> {
    (protocol::PLAY_PATHS.into_iter().chain(["r/{code}", "r/{code}/"]))
        .fold(Router::new(), |router, path| router.route(&format!("/{path}"), page(PLAY_HTML)))
        .route("/r/{code}/{game}", page(REVIEW_HTML))
        .route("/r/{code}/{game}/", page(REVIEW_HTML))
        .route("/review", page(REVIEW_HTML))
        .route("/analysis", page(ANALYSIS_HTML))
        .route("/puzzles", page(PUZZLES_HTML))
        .route("/help", page(HELP_HTML))
        .route("/manifest.webmanifest", document("manifest.webmanifest", MANIFEST_WEBMANIFEST))
        .route("/service-worker.js", document("service-worker.js", SERVICE_WORKER_JS))
        .route("/files/{name}", get(file))
}

/// Serves a page with the way back to the site's root, and a preview card that chat apps can fetch.
fn page(template: &'static str) -> MethodRouter<Arc<Web>> {
    get(move |visitor: Visitor, uri: Uri, request: HeaderMap| async move {
        let base = match uri.path().matches('/').count() {
            ..=1 => "./".to_owned(),
            depth => "../".repeat(depth - 1),
        };
        let site = visitor.base.replace('&', "&amp;").replace('"', "&quot;");
        let blanks = [("%base%", base), ("%card-title%", card_title(&uri).to_owned()), ("%site%", site)];
        if accepts(&request, "gzip") {
            respond("page.html", "no-cache", Some("gzip"), gzipped_page(template, blanks))
        } else {
            respond("page.html", "no-cache", None, fill(template, &blanks).into())
        }
    })
}

fn card_title(uri: &Uri) -> &'static str {
    let to_watch = uri.query().is_some_and(|query| query.split('&').any(|pair| pair == "watch"));
    let line = match uri.path().strip_prefix("/r/") {
        Some(code) if to_watch || code.trim_end_matches('/').contains('/') => 2,
        Some(_) => 1,
        None => 0,
    };
    CARD_TITLES_TXT.lines().nth(line).unwrap_or_default()
}

type Blanks = [(&'static str, String); 3];

fn fill(template: &str, blanks: &Blanks) -> String {
    blanks.iter().fold(template.to_owned(), |html, (blank, text)| html.replace(blank, text))
}

/// A page names the visitor's address, so it cannot be compressed at build time. It is compressed once for each.
fn gzipped_page(template: &'static str, blanks: Blanks) -> Bytes {
    const MOST_KEPT: usize = 64;
    static KEPT: LazyLock<Mutex<HashMap<(usize, Blanks), Bytes>>> = LazyLock::new(Mutex::default);
    let key = (template.as_ptr().addr(), blanks);
    if let Some(kept) = KEPT.lock().get(&key) {
        return kept.clone();
    }
    let mut gzip = Vec::new();
    flate2::read::GzEncoder::new(fill(template, &key.1).as_bytes(), flate2::Compression::default())
        .read_to_end(&mut gzip)
        .expect("memory can be read and written");
    let mut kept = KEPT.lock();
    if kept.len() >= MOST_KEPT {
        kept.clear();
    }
    kept.entry(key).or_insert(gzip.into()).clone()
}

/// Serves something whose address must stay the same from one release to the next.
fn document(name: &'static str, text: &'static str) -> MethodRouter<Arc<Web>> {
    get(move || async move { respond(name, "no-cache", None, text.into()) })
}

async fn file(Path(name): Path<String>, request: HeaderMap) -> Response {
    let Some(file) = FILES.iter().find(|file| file.name == name) else { return StatusCode::NOT_FOUND.into_response() };
    let encodings = [("br", file.brotli), ("gzip", file.gzip)];
    let encoded = encodings.into_iter().find(|(name, bytes)| accepts(&request, name) && bytes.len() < file.plain.len());
    let (encoding, bytes) = encoded.map_or((None, file.plain), |(name, bytes)| (Some(name), bytes));
    respond(file.name, "public, max-age=31536000, immutable", encoding, bytes.into())
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let listed = request.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok()).unwrap_or_default();
    listed.split(',').any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let refused = weight.trim().strip_prefix("q=").is_some_and(|weight| weight.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(encoding) && !refused
    })
}

fn respond(name: &str, caching: &'static str, encoding: Option<&'static str>, body: Bytes) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    };
    let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, caching), (header::VARY, "Accept-Encoding")];
    // A worker obeys the policy that comes with its own script. No other file needs one.
    let policy =
        (name.ends_with(".html") || name.contains("worker")).then_some([(header::CONTENT_SECURITY_POLICY, POLICY)]);
    (headers, policy, encoding.map(|encoding| [(header::CONTENT_ENCODING, encoding)]), body).into_response()
}
