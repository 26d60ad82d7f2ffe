//! The line being read, remembered so that a shift of it can be measured.

use web_sys::Element;

const DEPTH: usize = 8;

/// Elements with their distance from the top of the list, outermost first. The innermost one still drawn is used.
#[derive(Default)]
pub struct Anchor(Vec<(Element, f64)>);

impl Anchor {
    /// `section`, and the elements nested in it that lie at `edge`.
    pub fn at(section: Option<Element>, edge: f64, list_top: f64) -> Self {
        let nested = std::iter::successors(section, |parent| first_child_below(parent, edge)).take(DEPTH);
        nested.fold(Self::default(), |anchor, element| anchor.or_rather(element, list_top))
    }

    pub fn or_rather(mut self, element: Element, list_top: f64) -> Self {
        let top = element.get_bounding_client_rect().top() - list_top;
        self.0.push((element, top));
        self
    }

    /// How far the line has moved down the list since this was last asked.
    pub fn take_shift(&mut self, list_top: f64) -> f64 {
        let mut shift = 0.0;
        for (element, top) in &mut self.0 {
            let rect = element.get_bounding_client_rect();
            if rect.height() > 0.0 {
                shift = rect.top() - list_top - *top;
                *top += shift;
            }
        }
        shift
    }
}

/// The first child in the flow of the text that ends below `edge`.
fn first_child_below(parent: &Element, edge: f64) -> Option<Element> {
    let children = parent.children();
    let (mut low, mut high) = (0, children.length());
    while low < high {
        let middle = low.midpoint(high);
        if children.item(middle)?.get_bounding_client_rect().bottom() > edge { high = middle } else { low = middle + 1 }
    }
    // Labels and gutters may be sticky, and the inside of a code block never shifts.
    children.item(low).filter(|child| !child.has_attribute("data-skip") && parent.tag_name() != "PRE")
}
