mod limits;
mod rendering;
mod streaming;

use super::*;

/// A tree in one line, such as `p(a strong(b))`.
fn outline(nodes: &[Node]) -> String {
    nodes.iter().map(outline_of).collect()
}

fn outline_of(node: &Node) -> String {
    let place = |target: &Target| match target {
        Target::Web(address) | Target::Mail(address) | Target::Embedded(address) => address.clone(),
        Target::File { path, line } => {
            format!("file {path}{}", line.map(|line| format!(" {line}")).unwrap_or_default())
        }
        Target::Heading(slug) => format!("#{slug}"),
    };
    let name = match &node.kind {
        Kind::Text(text) | Kind::Lines(text) => return text.clone(),
        Kind::Math { source, display } => return format!("{}({source})", if *display { "display" } else { "math" }),
        Kind::Paragraph => "p".into(),
        Kind::Heading(level) => format!("h{level}"),
        Kind::Link(target) => format!("link[{}]", place(target)),
        Kind::Image { target, alt } => format!("image[{}|{alt}]", target.as_ref().map(place).unwrap_or_default()),
        Kind::CodeBlock { language } => format!("fence[{language}]"),
        Kind::Quote(Some(alert)) => format!("{alert:?}"),
        Kind::Item { checked: Some(checked) } => format!("task[{checked}]"),
        Kind::Footnote(label) => format!("footnote[{label}]"),
        Kind::FootnoteReference(label) => format!("see[{label}]"),
        other => format!("{other:?}").chars().take_while(char::is_ascii_alphabetic).collect::<String>().to_lowercase(),
    };
    format!("{name}({})", outline(&node.children))
}
