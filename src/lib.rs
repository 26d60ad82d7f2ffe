//! Margin, a web UI for DeepSeek Harness.
//!
//! Imports run one way: `view → state → gateway, browser → model → wire`.

pub mod i18n;
pub mod model;
pub mod wire;

#[cfg(target_arch = "wasm32")]
pub mod browser;
#[cfg(target_arch = "wasm32")]
pub mod gateway;
#[cfg(target_arch = "wasm32")]
pub mod state;
#[cfg(target_arch = "wasm32")]
pub mod view;
