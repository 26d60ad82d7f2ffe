//! Which files can be attached, and how each one travels.

use serde::{Deserialize, Serialize};

pub const MOST_ATTACHMENTS: usize = 50;
pub const LARGEST_FILE: u64 = 500 << 20;
/// DSH's defaults. A host that is set lower refuses the message, which hands it back.
pub const MOST_IMAGES: usize = 20;
pub const LARGEST_IMAGE: u64 = 20 << 20;
pub const LARGEST_IMAGE_TOTAL: u64 = 200 << 20;

/// A file waiting to be sent. Its bytes are kept apart, under `id`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Attached {
    pub id: String,
    pub name: String,
    pub media_type: String,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooMany,
    TooManyImages,
    FileTooLarge,
    ImageTooLarge,
    ImagesTooLarge,
}

impl Attached {
    /// Images go inside the prompt and the model sees them. Anything else is uploaded, and the model gets a path.
    pub fn is_image(&self) -> bool {
        matches!(self.media_type.as_str(), "image/png" | "image/jpeg" | "image/webp" | "image/gif")
    }

    pub fn refusal(&self, beside: &[Attached]) -> Option<Refusal> {
        let images = || beside.iter().filter(|other| other.is_image());
        if beside.len() >= MOST_ATTACHMENTS {
            Some(Refusal::TooMany)
        } else if !self.is_image() {
            (self.bytes > LARGEST_FILE).then_some(Refusal::FileTooLarge)
        } else if self.bytes > LARGEST_IMAGE {
            Some(Refusal::ImageTooLarge)
        } else if images().count() >= MOST_IMAGES {
            Some(Refusal::TooManyImages)
        } else {
            let total = images().map(|image| image.bytes).fold(self.bytes, u64::saturating_add);
            (total > LARGEST_IMAGE_TOTAL).then_some(Refusal::ImagesTooLarge)
        }
    }
}

/// An image's type by its first bytes. Browsers go by the file name, and DSH refuses a JPEG called `.png`.
pub fn sniff_image(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(media_type: &str, mebibytes: u64) -> Attached {
        Attached { id: String::new(), name: String::new(), media_type: media_type.into(), bytes: mebibytes << 20 }
    }

    #[test]
    fn images_and_files_have_their_own_limits() {
        let image = |size| file("image/png", size);
        assert_eq!(image(20).refusal(&vec![image(20); 9]), None);
        assert_eq!(image(21).refusal(&[]), Some(Refusal::ImageTooLarge));
        assert_eq!(image(1).refusal(&vec![image(20); 10]), Some(Refusal::ImagesTooLarge));
        assert_eq!(image(1).refusal(&vec![image(1); 20]), Some(Refusal::TooManyImages));
        assert_eq!(file("image/svg+xml", 21).refusal(&vec![image(1); 20]), None);
        assert_eq!(file("text/csv", 501).refusal(&[]), Some(Refusal::FileTooLarge));
        assert_eq!(image(1).refusal(&vec![file("", 1); 50]), Some(Refusal::TooMany));
    }

    #[test]
    fn an_image_is_known_by_its_bytes() {
        assert_eq!(sniff_image(b"\xff\xd8\xff\xe0"), Some("image/jpeg"));
        assert_eq!(sniff_image(b"RIFF....WEBPVP8"), Some("image/webp"));
        assert_eq!(sniff_image(b"RIFF....WAVE"), None);
    }
}
