//! One JSON request to PokéAPI, made politely and repeated until it works or is hopeless.

use std::{
    cell::{Cell, RefCell},
    time::{Duration, SystemTime},
};

use backon::{ExponentialBuilder, Retryable};
use reqwest::{StatusCode, Url, header, redirect};
use serde::de::DeserializeOwned;
use tokio::time::Instant;

use super::throttle::Throttle;
use crate::{Error, Result, error::NetworkFault};

const USER_AGENT: &str =
    concat!("pokecorpus/", env!("CARGO_PKG_VERSION"), " (name corpus builder; caches every answer)");
// The limits and delays below are rules of thumb.
/// A larger answer is refused.
const ANSWER_BYTES: usize = 8 << 20;
/// With no byte for this long, an attempt has failed. The service gives itself 8 s.
const SILENCE: Duration = Duration::from_secs(10);
/// With no good answer for this long, the service is down.
const PATIENCE: Duration = Duration::from_secs(22);
const RETRIES: usize = 7;
/// The wait before a retry doubles from the first of these to the second.
const FIRST_DELAY: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(3);
const REDIRECTS: usize = 5;

pub struct Client {
    http: reqwest::Client,
    base: Url,
    last_success: Cell<Instant>,
    last_failure: RefCell<LastFailure>,
    requests: Cell<usize>,
    throttle: Throttle,
}

/// What to report if the service turns out to be down.
#[derive(Clone)]
struct LastFailure {
    url: String,
    fault: NetworkFault,
}

pub struct Answer<T> {
    pub body: T,
    /// The service's hash of all its data, if it sends one.
    pub data_hash: Option<String>,
}

/// Why one attempt failed, and whether another is worth making.
struct Failure {
    fault: NetworkFault,
    retry_after: Option<Duration>,
    is_final: bool,
}

impl Failure {
    fn passing(fault: NetworkFault) -> Self {
        Self { fault, retry_after: None, is_final: false }
    }

    fn lasting(fault: NetworkFault) -> Self {
        Self { fault, retry_after: None, is_final: true }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() {
            return Self::passing(NetworkFault::Silence { seconds: SILENCE.as_secs() });
        }
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        let root_cause = causes.last().map(ToString::to_string).unwrap_or_default();
        Self::passing(NetworkFault::Unreachable { detail: root_cause })
    }
}

impl Client {
    pub fn new(base_url: &str) -> Result<Self> {
        let base = Url::parse(&format!("{}/", base_url.trim_end_matches('/')))
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| Error::InvalidAddress { given: base_url.into() })?;
        let origin = base.origin();
        let on_this_host = redirect::Policy::custom(move |hop| {
            if hop.url().origin() == origin && hop.previous().len() <= REDIRECTS { hop.follow() } else { hop.stop() }
        });
        let http = reqwest::Client::builder()
            .user_agent(USER_AGENT)
            .redirect(on_this_host)
            .connect_timeout(SILENCE)
            .read_timeout(SILENCE)
            .build()
            .map_err(|error| Error::Network { url: base_url.into(), fault: Failure::from(error).fault })?;
        let last_failure = RefCell::new(LastFailure { url: base.to_string(), fault: NetworkFault::TooSlow });
        Ok(Self {
            http,
            base,
            last_success: Cell::new(Instant::now()),
            last_failure,
            requests: Cell::new(0),
            throttle: Throttle::new(),
        })
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    pub fn requests(&self) -> usize {
        self.requests.get()
    }

    /// Gets a resource, taking turns among its `paths`: the public service's cache can refuse one for days.
    pub async fn get<T: DeserializeOwned>(&self, paths: &[String]) -> Result<Answer<T>> {
        let attempts = Cell::new(0);
        let attempt = || async {
            let turn = attempts.get() % paths.len();
            attempts.set(attempts.get() + 1);
            let url = self.url(&paths[turn]);
            let answer = self.get_once(&url).await;
            match &answer {
                Ok(_) => self.last_success.set(Instant::now()),
                Err(failure) => *self.last_failure.borrow_mut() = LastFailure { url, fault: failure.fault.clone() },
            }
            answer
        };
        let backoff = ExponentialBuilder::new()
            .with_min_delay(FIRST_DELAY)
            .with_max_delay(LONGEST_DELAY)
            .with_max_times(RETRIES)
            .with_jitter();
        attempt
            .retry(backoff)
            .when(|failure| !failure.is_final)
            // Wait at least as long as the service asks.
            .adjust(|failure, delay| Some(delay?.max(failure.retry_after.unwrap_or_default())))
            .await
            .map_err(|failure| Error::Network { url: self.url(&paths[0]), fault: failure.fault })
    }

    /// Finishes only when the service has been of no use for too long.
    pub async fn outage(&self) -> Error {
        while self.last_success.get().elapsed() < PATIENCE {
            tokio::time::sleep_until(self.last_success.get() + PATIENCE).await;
        }
        let LastFailure { url, fault } = self.last_failure.borrow().clone();
        Error::Network { url, fault }
    }

    async fn get_once<T: DeserializeOwned>(&self, url: &str) -> Result<Answer<T>, Failure> {
        let turn = self.throttle.turn().await;
        self.requests.set(self.requests.get() + 1);
        let mut response = self.http.get(url).header(header::ACCEPT, "application/json").send().await?;
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        if matches!(response.status(), StatusCode::SERVICE_UNAVAILABLE | StatusCode::TOO_MANY_REQUESTS) {
            self.throttle.refused(turn);
        }
        if !response.status().is_success() {
            return Err(refusal(response.status(), header("retry-after").and_then(parse_retry_after)));
        }
        let data_hash = header("x-pokeapi-hash").map(str::to_owned);
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > ANSWER_BYTES {
                return Err(Failure::lasting(NetworkFault::TooLarge { limit: ANSWER_BYTES }));
            }
        }
        self.throttle.answered();
        let unexpected =
            |error: serde_json::Error| Failure::passing(NetworkFault::InvalidAnswer { detail: error.to_string() });
        Ok(Answer { body: serde_json::from_slice(&bytes).map_err(unexpected)?, data_hash })
    }
}

fn refusal(status: StatusCode, retry_after: Option<Duration>) -> Failure {
    if status.is_redirection() {
        return Failure::lasting(NetworkFault::StrayRedirect { status: status.to_string() });
    }
    match retry_after {
        Some(wait) if wait >= PATIENCE => {
            Failure::lasting(NetworkFault::LongWait { status: status.to_string(), seconds: wait.as_secs() })
        }
        _ => Failure { retry_after, ..Failure::passing(NetworkFault::Refused { status: status.to_string() }) },
    }
}

/// The header holds either a number of seconds or a date.
fn parse_retry_after(value: &str) -> Option<Duration> {
    if let Ok(seconds) = value.trim().parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = httpdate::parse_http_date(value).ok()?;
    date.duration_since(SystemTime::now()).ok()
}
