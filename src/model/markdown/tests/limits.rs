use super::*;

fn depth(nodes: &[Node]) -> usize {
    nodes.iter().map(|node| depth(&node.children) + 1).max().unwrap_or(0)
}

#[test]
fn deep_nesting_is_flattened_and_keeps_its_text() {
    let nestings = [("> ", ""), ("- ", ""), ("> 1. ", ""), ("*a **", "** b*"), ("![", "](a)"), ("<details>\n", "")];
    for (opener, closer) in nestings {
        let text = format!("{}core{}", opener.repeat(10_000), closer.repeat(10_000));
        for nodes in [parse(&text), Stream::default().update(&text, false).nodes] {
            assert!(depth(&nodes) <= 52, "{opener}");
            assert!(outline(&nodes).contains("core"), "{opener}");
        }
    }
}

/// Each of these would take minutes if every opener searched to the end of the text.
#[test]
fn thousands_of_unclosed_openers_stay_text() {
    for opener in ["$1 ", "<a ", "[a ", "a](", "a/", "*a ", "&a "] {
        let text = opener.repeat(30_000);
        assert!(plain_text(&text) == text.trim_end(), "{opener}");
    }
    assert!(plain_text(&r"\(".repeat(30_000)) == "(".repeat(30_000));
}
