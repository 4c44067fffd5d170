//! The studio and the quiz, served on loopback.

mod guard;

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, OnceLock},
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State, rejection::JsonRejection},
    http::{StatusCode, header},
    middleware,
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::Semaphore};

use crate::{
    Error, Lineup, Result,
    api::{FormLabels, Studio},
    licences,
    pages::{self, Host},
    quiz,
};

const BODY_BYTES: usize = 256 << 10;
/// A sheet travels as a list of its bytes.
const DEX_BODY_BYTES: usize = 16 << 20;
/// Requests worked on at once. The rest wait, and cost nothing if the browser gives them up.
const WORKERS: usize = 2;
/// The ID of the box for a pasted list.
const WORD_LIST: &str = "words";

struct Site {
    lineup: Lineup,
    subject: Option<String>,
    quiz: OnceLock<Result<String>>,
    workers: Arc<Semaphore>,
}

/// Serves until the process ends; port 0 picks a free one. `ready` is told the address. For `subject`, see
/// [`quiz::page`]. This blocks: call it outside any async runtime.
pub fn serve(lineup: Lineup, subject: Option<String>, port: u16, ready: impl FnOnce(SocketAddr)) -> Result<()> {
    let site = Site { lineup, subject, quiz: OnceLock::new(), workers: Semaphore::new(WORKERS).into() };
    let routes = Router::new()
        .route("/", get(studio_page))
        .route("/quiz", get(quiz_page))
        .route("/licences.txt", get(async || licences::text(&licences::notices())))
        .route("/api/names", post(names))
        .route("/api/csv", post(csv))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .route("/api/dex", post(dex).layer(DefaultBodyLimit::max(DEX_BODY_BYTES)))
        .layer(middleware::from_fn(guard::only_local))
        .with_state(Arc::new(site));
    let listen = async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        ready(listener.local_addr()?);
        axum::serve(listener, routes).await
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.and_then(|runtime| runtime.block_on(listen)).map_err(|source| Error::CannotServe { port, source })
}

impl Site {
    fn studio(&self) -> Studio<'_> {
        Studio { corpus: self.lineup.corpus(), filters: self.lineup.filters(), choices: self.lineup.choices() }
    }
}

async fn studio_page(State(site): State<Arc<Site>>) -> Html<String> {
    let models: Vec<_> = site.lineup.choices().into_iter().map(|(model, _)| model).collect();
    Html(pages::studio(&models, Host::Server))
}

async fn quiz_page(State(site): State<Arc<Site>>) -> Response {
    work(site, |site| {
        match site.quiz.get_or_init(|| quiz::hosted_page(&site.lineup, site.subject.as_deref(), 0, Some(Host::Server)))
        {
            Ok(page) => Html(page.clone()).into_response(),
            Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, error.worded(&FormLabels)).into_response(),
        }
    })
    .await
}

type Question = Result<Json<Value>, JsonRejection>;

async fn names(State(site): State<Arc<Site>>, question: Question) -> Response {
    if question.as_ref().is_err_and(|rejection| rejection.status() == StatusCode::PAYLOAD_TOO_LARGE) {
        let problem = format!("a pasted list is limited to {} KiB; paste a part of it", BODY_BYTES >> 10);
        return refusal(StatusCode::PAYLOAD_TOO_LARGE, &problem, &[WORD_LIST]);
    }
    answer(site, "names", question).await
}

async fn dex(State(site): State<Arc<Site>>, question: Question) -> Response {
    answer(site, "dex", question).await
}

async fn csv(State(site): State<Arc<Site>>, question: Question) -> Response {
    answer(site, "csv", question).await
}

async fn answer(site: Arc<Site>, topic: &'static str, question: Question) -> Response {
    let question = match question {
        Ok(Json(question)) => question,
        Err(rejection) => return refusal(rejection.status(), &rejection.body_text(), &[]),
    };
    work(site, move |site| match site.studio().answer(topic, question) {
        Ok(Value::String(csv)) => ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], csv).into_response(),
        Ok(reply) => Json(reply).into_response(),
        Err(refusal) => (StatusCode::BAD_REQUEST, Json(refusal)).into_response(),
    })
    .await
}

fn refusal(status: StatusCode, problem: &str, fields: &[&str]) -> Response {
    (status, Json(json!({ "error": problem, "fields": fields }))).into_response()
}

async fn work(site: Arc<Site>, job: impl FnOnce(&Site) -> Response + Send + 'static) -> Response {
    let permit = site.workers.clone().acquire_owned().await;
    let done = tokio::task::spawn_blocking(move || {
        // Held by the work itself, which goes on even if the browser gives up the request.
        let _permit = permit;
        job(&site)
    })
    .await;
    done.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
