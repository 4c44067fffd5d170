//! The product as users meet it: a file for each command, and some for what holds across them.
#![cfg(feature = "cli")]

mod clean;
mod concepts;
mod constraints;
mod dex;
mod essentials;
mod evaluate;
mod export;
#[cfg(feature = "fetch")]
mod fetch;
mod filters;
mod generate;
mod join;
mod layers;
mod library;
mod manual;
mod outputs;
mod privacy;
mod properties;
mod puns;
mod quiz;
mod robustness;
mod sampling;
mod sandbox;
mod score;
#[cfg(feature = "web")]
mod serve;
mod stored;
mod train;
