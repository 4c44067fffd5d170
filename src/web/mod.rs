//! The generator page and the quiz, served on loopback.

mod guard;
mod vocabulary;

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
use serde_json::json;
use tokio::{net::TcpListener, sync::Semaphore};
use vocabulary::FormLabels;

use crate::{Error, Field, Lineup, Result, api, generate, pages, quiz};

const BODY_BYTES: usize = 256 << 10;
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
        .route("/", get(generator_page))
        .route("/quiz", get(quiz_page))
        .route("/api/names", post(names))
        .route("/api/csv", post(csv))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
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

fn links(current: &str) -> String {
    let link = |(path, text)| {
        format!("<a href=\"{path}\"{}>{text}</a>", if path == current { " aria-current=\"page\"" } else { "" })
    };
    format!("<nav aria-label=\"Pages\">{}</nav>", [("/", "Generator"), ("/quiz", "Quiz")].map(link).concat())
}

async fn generator_page(State(site): State<Arc<Site>>) -> Html<String> {
    let models: Vec<_> = site.lineup.choices().into_iter().map(|(model, _)| model).collect();
    let choices = json!({ "models": models, "elements": generate::elements().collect::<Vec<_>>() });
    Html(pages::GENERATOR.render(&links("/"), &choices))
}

async fn quiz_page(State(site): State<Arc<Site>>) -> Response {
    work(site, |site| {
        match site.quiz.get_or_init(|| quiz::render(&site.lineup, site.subject.as_deref(), 0, &links("/quiz"))) {
            Ok(page) => Html(page.clone()).into_response(),
            Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, error.worded(&FormLabels)).into_response(),
        }
    })
    .await
}

async fn names(State(site): State<Arc<Site>>, order: Result<Json<api::Order>, JsonRejection>) -> Response {
    match order {
        Ok(Json(order)) => work(site, move |site| answer(site, &order)).await,
        Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let problem =
                format!("a pasted list is limited to {} KiB; use `pokecorpus serve --corpus FILE`", BODY_BYTES >> 10);
            refusal(rejection.status(), &problem, &[WORD_LIST])
        }
        Err(rejection) => refusal(rejection.status(), &rejection.body_text(), &[]),
    }
}

fn answer(site: &Site, order: &api::Order) -> Response {
    let error = match api::names(&site.lineup, order) {
        Ok(reply) => return Json(reply).into_response(),
        Err(error) => error,
    };
    let mut fields: Vec<_> = error.fields().into_iter().map(Field::id).collect();
    if fields.is_empty() {
        // No part of the request is at fault, which leaves the pasted list.
        fields.push(WORD_LIST);
    }
    refusal(StatusCode::BAD_REQUEST, &error.worded(&FormLabels), &fields)
}

async fn csv(Json(names): Json<Vec<String>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], api::csv(&names))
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
