//! The worker that turns TeX into MathML.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static CONVERTER: Option<LatexToMathML> = {
        let config = MathCoreConfig { allow_unreliable_rendering: true, ..MathCoreConfig::default() };
        LatexToMathML::new(config, Vec::new()).ok()
    };
}

/// The formula as MathML markup, or nothing if it is not valid TeX.
#[wasm_bindgen]
pub fn answer(tex: &str, display: bool) -> Option<String> {
    let display = if display { MathDisplay::Block } else { MathDisplay::Inline };
    CONVERTER.with(|converter| Some(converter.as_ref()?.convert_with_local_state(tex, display).ok()?.mathml))
}
