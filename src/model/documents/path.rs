//! Paths on the host, which may be a Windows machine.

/// The one name of `path`: relative if it lies in the workspace at `root`, otherwise absolute, with `.` and `..`
/// worked out. The workspace itself is the empty path.
pub fn locate(root: &str, path: &str) -> String {
    let windows = has_drive(root) || root.starts_with("\\\\");
    let slashes = |path: &str| if windows { path.replace('\\', "/") } else { path.to_owned() };
    let (root, path) = (slashes(root), slashes(path));
    let whole = normalise(&if is_absolute(&path) || root.is_empty() { path } else { format!("{root}/{path}") });
    let root = normalise(&root);
    let base = root.trim_end_matches('/');
    match whole.split_at_checked(base.len()) {
        Some((start, rest))
            if !root.is_empty()
                && (start == base || (windows && start.eq_ignore_ascii_case(base)))
                && (rest.is_empty() || rest.starts_with('/')) =>
        {
            rest.trim_start_matches('/').to_owned()
        }
        _ => whole,
    }
}

/// Whether a located path leaves the workspace.
pub fn is_outside(path: &str) -> bool {
    is_absolute(path) || path.split('/').next() == Some("..")
}

pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Everything before the name, with its closing slash.
pub fn folder(path: &str) -> &str {
    path.strip_suffix(name(path)).unwrap_or_default()
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

pub fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || has_drive(path)
}

fn normalise(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    let floor = usize::from(has_drive(path));
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.len() > floor && parts.last() != Some(&"..") => drop(parts.pop()),
            ".." if is_absolute(path) => {}
            _ => parts.push(part),
        }
    }
    let start = if path.starts_with('/') { "/" } else { "" };
    format!("{start}{}", parts.join("/"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn every_spelling_of_a_workspace_file_gives_one_name() {
        for path in ["文档/a b.md", "./文档//a b.md", "/w/app/文档/a b.md", "../app/x/../文档/a b.md"] {
            assert_eq!(locate("/w/app/", path), "文档/a b.md");
        }
        assert_eq!(locate("C:\\Work\\app", "c:\\work\\app\\src\\lib.rs"), "src/lib.rs");
        assert_eq!(locate("/", "/etc/motd"), "etc/motd");
        assert_eq!(locate("/w/app", "."), "");
    }

    #[test]
    fn what_leaves_the_workspace_is_outside() {
        for (root, path, located) in [
            ("/w/app", "src/../../secret", "/w/secret"),
            ("/w/app", "/w/app2/a", "/w/app2/a"),
            ("/w/app", "../../../../a", "/a"),
            ("C:\\app", "..\\..\\a", "C:/a"),
            ("C:\\app", "D:\\app\\a", "D:/app/a"),
            ("", "a/../../b", "../b"),
            ("", "/a", "/a"),
        ] {
            assert_eq!(locate(root, path), located);
            assert!(is_outside(located));
        }
        assert!(!is_outside("..hidden/a"));
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_located_path_is_final(path in "(\\.\\.|\\.|/|w|app|中){0,10}") {
            let located = locate("/w/app", &path);
            prop_assert!(located.split('/').all(|part| part != ".." && part != "."));
            prop_assert_eq!(locate("/w/app", &located), located);
        }
    }
}
