//! PokéAPI → the stored [`Snapshot`]. Nothing else in the crate makes a network request.

mod api;
mod client;
mod journal;
mod throttle;

use std::{
    cell::Cell,
    fs::{self, File, TryLockError},
    path::Path,
    pin::pin,
};

use futures_util::{StreamExt, TryStreamExt, future, stream};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use self::{
    api::{Link, Page},
    client::Client,
    journal::Journal,
    throttle::MOST_IN_FLIGHT,
};
use crate::{
    Error, Result,
    error::{Fault, NetworkFault},
    pokedex::{Edition, Snapshot},
    progress::{Progress, Unwatched},
};

/// The public service.
pub const PUBLIC_BASE_URL: &str = "https://pokeapi.co/api/v2/";
/// Both the page size asked for and the longest list accepted.
const LIST_ENTRIES: usize = 100_000;

/// What a fetch did.
#[derive(Debug)]
pub struct Fetched {
    /// The snapshot now stored.
    pub snapshot: Snapshot,
    /// False when the stored snapshot was up to date already.
    pub changed: bool,
    /// How many answers came from a cache with other data than the list. The next fetch asks for them again.
    pub stale: usize,
    /// How many requests were made, retries included.
    pub requests: usize,
}

/// Brings the snapshot in `home` up to date from the public service; the short form of [`fetch`].
pub fn latest(home: &Path) -> Result<Fetched> {
    fetch(PUBLIC_BASE_URL, home, false, &Unwatched)
}

/// Brings the snapshot in `home` up to date, or fetches it afresh with `force`. The old one stays until the new one is
/// whole. `progress` gets the resources done and their total. This blocks: call it outside any async runtime.
pub fn fetch(base_url: &str, home: &Path, force: bool, progress: &dyn Progress) -> Result<Fetched> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|source| Error::Io { action: "start", path: "networking".into(), source })?;
    let fetched = runtime.block_on(async {
        let client = Client::new(base_url)?;
        let _lock = lock(home)?;
        let work = pin!(update(&client, home, force, progress));
        let outage = pin!(async { Err(client.outage().await) });
        let stop = pin!(async { Err(stop_request(progress).await) });
        let outage = pin!(async { future::select(outage, stop).await.factor_first().0 });
        let (first_to_finish, _) = future::select(work, outage).await.factor_first();
        first_to_finish
    });
    // A name lookup that hangs must not delay the error.
    runtime.shutdown_background();
    fetched
}

/// Keeps other fetches out of `home` until the file is dropped.
fn lock(home: &Path) -> Result<File> {
    fs::create_dir_all(home).map_err(Error::io("create", home))?;
    let path = home.join("fetch.lock");
    let file = File::create(&path).map_err(Error::io("write", &path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::in_file(home.display(), Fault::FetchRunning)),
        Err(TryLockError::Error(error)) => Err(Error::io("lock", &path)(error)),
    }
}

async fn update(client: &Client, home: &Path, force: bool, progress: &dyn Progress) -> Result<Fetched> {
    let stored = match if force { Ok(None) } else { Snapshot::load(home) } {
        Err(Error::Input { fault: Fault::DamagedSnapshot { .. }, .. }) => None,
        loaded => loaded?,
    };
    let first = client.get::<Page>(&list_paths("pokemon", &format!("limit={LIST_ENTRIES}"))).await?;
    let data_hash = first.data_hash;
    let stamp = data_hash.clone().unwrap_or_else(|| digest(client, &first.body));
    let mut edition = Edition { stamp, entries: first.body.count };
    // Only a hash speaks for all the data. Without one, everything is fetched and compared.
    let stored = match stored {
        Some(snapshot) if data_hash.is_some() && snapshot.edition == edition => {
            return Ok(Fetched { snapshot, changed: false, stale: 0, requests: client.requests() });
        }
        outdated => outdated,
    };

    let journal = Journal::open(home, &edition, force)?;
    let download = Download { client, journal, data_hash, stale: Cell::new(0), done: Cell::new(0), progress };
    let (entries, species_links, type_links) = future::try_join3(
        download.list("pokemon", Some(first.body)),
        download.list("pokemon-species", None),
        download.list("type", None),
    )
    .await?;
    let total = species_links.len() + type_links.len();
    let types = download.details("type", &type_links, total).await?;
    let species = download.details("pokemon-species", &species_links, total).await?;

    // With stale answers the snapshot matches no edition, and the journal stays, so that the next fetch asks only for those.
    let stale = download.stale.get();
    if stale > 0 {
        edition.stamp += " (in part)";
    }
    let snapshot = Snapshot::new(edition, api::assemble(&entries, species, &types));
    snapshot.save(home)?;
    if stale == 0 {
        download.journal.finish()?;
    }
    let changed = stale > 0 || stored.is_none_or(|stored| stored != snapshot);
    Ok(Fetched { snapshot, changed, stale, requests: client.requests() })
}

/// Stands in for the hash of a service that sends none, so that an unfinished fetch can carry on.
fn digest(client: &Client, first_page: &Page) -> String {
    let mut text = client.url("");
    for link in &first_page.results {
        text.push_str(&link.name);
    }
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

/// The two ways to ask for a list: with a slash and without.
fn list_paths(resource: &str, query: &str) -> [String; 2] {
    [format!("{resource}/?{query}"), format!("{resource}?{query}")]
}

/// The ways to ask for one entry: by its number, and by its name if that is safe in an address.
fn detail_paths(resource: &str, link: &Link) -> Vec<String> {
    let mut paths = Vec::new();
    if let Some(id) = link.id() {
        paths.push(format!("{resource}/{id}/"));
    }
    if link.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        paths.push(format!("{resource}/{}/", link.name));
    }
    paths
}

/// Gets each answer from the journal if it is there, and otherwise from the service.
struct Download<'a> {
    client: &'a Client,
    journal: Journal,
    /// That of the first answer.
    data_hash: Option<String>,
    stale: Cell<usize>,
    done: Cell<usize>,
    progress: &'a dyn Progress,
}

impl Download<'_> {
    /// A whole list. Only the query of a `next` link is used: a copy behind a proxy may name another host there.
    async fn list(&self, resource: &str, first: Option<Page>) -> Result<Vec<Link>> {
        if let Some(links) = self.journal.recall(resource) {
            return Ok(links);
        }
        let (mut page, mut is_fresh) = match first {
            Some(page) => (page, true),
            None => self.get(&list_paths(resource, &format!("limit={LIST_ENTRIES}"))).await?,
        };
        let count = page.count;
        let mut links = indexmap::IndexMap::new();
        loop {
            let before = links.len();
            links.extend(page.results.into_iter().map(|link| (link.name.clone(), link)));
            let added_nothing = links.len() == before;
            if added_nothing || links.len() >= count || count > LIST_ENTRIES {
                break;
            }
            let Some((_, query)) = page.next.as_deref().and_then(|next| next.split_once('?')) else { break };
            let (next, is_next_fresh) = self.get(&list_paths(resource, query)).await?;
            page = next;
            is_fresh &= is_next_fresh;
        }
        if links.len() != count || count == 0 {
            let fault = NetworkFault::Miscounted { claimed: count, found: links.len() };
            return Err(Error::Network { url: self.client.url(resource), fault });
        }
        let links: Vec<_> = links.into_values().collect();
        if is_fresh {
            self.journal.record(resource, &links)?;
        }
        Ok(links)
    }

    /// What each of `links` leads to, in any order. Progress is reported out of `total`.
    async fn details<T: Serialize + DeserializeOwned>(
        &self,
        resource: &str,
        links: &[Link],
        total: usize,
    ) -> Result<Vec<T>> {
        let detail = async |link: &Link| {
            let detail = self.detail(resource, link).await?;
            self.done.set(self.done.get() + 1);
            self.progress.step(self.done.get(), total);
            Ok(detail)
        };
        stream::iter(links).map(detail).buffer_unordered(MOST_IN_FLIGHT).try_collect().await
    }

    async fn detail<T: Serialize + DeserializeOwned>(&self, resource: &str, link: &Link) -> Result<T> {
        let paths = detail_paths(resource, link);
        let Some(path) = paths.first() else {
            let fault = NetworkFault::NoAddress { entry: link.name.clone() };
            return Err(Error::Network { url: self.client.url(resource), fault });
        };
        if let Some(detail) = self.journal.recall(path) {
            return Ok(detail);
        }
        let (detail, is_fresh) = self.get(&paths).await?;
        if is_fresh {
            self.journal.record(path, &detail)?;
        }
        Ok(detail)
    }

    /// An answer, and whether it is of the same data as the first. The service's cache can lag a day behind.
    async fn get<T: DeserializeOwned>(&self, paths: &[String]) -> Result<(T, bool)> {
        let answer = self.client.get(paths).await?;
        let is_stale = self.data_hash.is_some() && answer.data_hash.is_some() && answer.data_hash != self.data_hash;
        self.stale.set(self.stale.get() + usize::from(is_stale));
        Ok((answer.body, !is_stale))
    }
}

/// Ends once `progress` asks for a stop, even while no answer comes.
async fn stop_request(progress: &dyn Progress) -> Error {
    while !progress.should_stop() {
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
    Error::Stopped
}
