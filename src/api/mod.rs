//! Plain requests and answers for a front end, with no transport: data in, data out, all of it serialisable.
//!
//! A [`Setup`] makes a generator, and an [`Order`] asks it for names. The web pages go through a `Studio`. Fields may be
//! spelled in camel case too.

mod cleaning;
#[cfg(feature = "dex")]
mod dex;
mod order;
mod reports;
mod setup;
#[cfg(feature = "dex")]
mod studio;
#[cfg(feature = "dex")]
mod vocabulary;

pub use cleaning::Cleaning;
pub use order::Order;
pub use reports::{EpochReport, Scored, StepReport, scores};
pub use setup::Setup;

#[cfg(feature = "dex")]
pub use self::{
    dex::{DexOrder, DexReply, DexRow},
    studio::{Refusal, Studio},
    vocabulary::FormLabels,
};
