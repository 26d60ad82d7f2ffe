//! How a file is shown, and whether it can be.

use super::path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Markdown,
    Image,
    Pdf,
    /// Anything else, until its bytes say otherwise.
    Text,
}

impl Kind {
    pub fn of(file: &str) -> Self {
        let extension = path::name(file).rsplit_once('.').map_or("", |(_, extension)| extension);
        match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "mdx" => Self::Markdown,
            "png" | "jpg" | "jpeg" | "gif" | "webp" | "avif" | "bmp" | "ico" | "svg" => Self::Image,
            "pdf" => Self::Pdf,
            _ => Self::Text,
        }
    }

    /// The largest file shown, in MiB. DSH serves none over 20.
    pub fn size_limit(self) -> u64 {
        match self {
            Self::Markdown | Self::Text => 5,
            Self::Image | Self::Pdf => 20,
        }
    }
}

/// A file's text with `\n` line endings and no BOM, or `None` if it is not UTF-8 text.
pub fn text(bytes: &[u8]) -> Option<String> {
    let text = str::from_utf8(bytes).ok().filter(|_| !bytes.contains(&0))?;
    // Among `\n` lines a lone `\r` ends none, or the numbers would differ from those the agent sees.
    let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
    Some(text.trim_start_matches('\u{feff}').replace(line_end, "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_decides_in_any_case() {
        assert_eq!(Kind::of("文档/说 明.MD"), Kind::Markdown);
        assert_eq!(Kind::of("a.pdf/pdf"), Kind::Text);
    }

    #[test]
    fn any_line_ending_reads_like_a_clean_file() {
        assert_eq!(text(b"a\rb\r").as_deref(), Some("a\nb\n"));
        assert_eq!(text("\u{feff}# 标题\r\n\r\nb\r\n".as_bytes()).as_deref(), Some("# 标题\n\nb\n"));
    }

    #[test]
    fn other_bytes_are_never_shown_garbled() {
        let (binary, utf16, gbk) = (&b"PK\x03\x04\0"[..], &b"\xff\xfea\0"[..], &b"\xd6\xd0\xce\xc4"[..]);
        assert_eq!([binary, utf16, gbk].map(text), [None, None, None]);
    }
}
