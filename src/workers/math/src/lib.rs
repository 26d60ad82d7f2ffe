//! The worker that turns TeX into MathML.

mod tex;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static CONVERTER: Option<LatexToMathML> = {
        let config = MathCoreConfig { allow_unreliable_rendering: true, ..MathCoreConfig::default() };
        LatexToMathML::new(config, tex::MACROS.map(|(name, body)| (name.into(), body.into())).into()).ok()
    };
}

/// The formula as MathML markup, or nothing if it is not valid TeX.
#[wasm_bindgen]
pub fn answer(tex: &str, display: bool) -> Option<String> {
    let display = if display { MathDisplay::Block } else { MathDisplay::Inline };
    CONVERTER
        .with(|converter| Some(converter.as_ref()?.convert_with_local_state(&tex::adapt(tex), display).ok()?.mathml))
}

#[cfg(test)]
mod tests {
    use super::answer;

    #[test]
    fn tex_as_models_write_it_is_drawn_like_its_plain_form() {
        for (written, plain) in [
            (r"x = 1 \\ y = 2", r"\begin{gathered} x = 1 \\ y = 2 \end{gathered}"),
            (r"\begin{cases} 1 \\[4pt] 0 \end{cases}", r"\begin{cases} 1 \\ 0 \end{cases}"),
            (r"\begin{cases} 1 \\[0,1] \end{cases}", r"\begin{cases} 1 \\ [0,1] \end{cases}"),
            (r"\begin{split} a &= b \end{split}", r"\begin{aligned} a &= b \end{aligned}"),
            (r"\Large \text{max_len}_i \tag{$*$}", r"\text{max\_len}_i \qquad\text{(*)}"),
            (r"E \tag{1}", r"E \qquad\text{(1)}"),
            (r"\sum_{\substack{i \\ j}}", r"\sum_{\begin{subarray}{c} i \\ j \end{subarray}}"),
            (r"\text{若 $x>0$ or \$5}", r"\text{若 }x>0\text{ or \$5}"),
            (r"\mathbbm{1}, \dotsc \mbox{a}", r"\mathbb{1}, \ldots \text{a}"),
        ] {
            assert!(answer(written, true).is_some(), "{written}");
            assert_eq!(answer(written, true), answer(plain, true), "{written}");
        }
        assert!(answer(r"\begin{equation} E \tag{1} \end{equation}", true).is_some());
        assert_eq!(answer(r"\frac{1 \", true), None);
    }
}
