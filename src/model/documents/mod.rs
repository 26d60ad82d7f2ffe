//! What the document pane shows. A path here is always one that [`path::locate`] gave, so a file has one name.

pub mod content;
pub mod path;
pub mod place;
pub mod tabs;
pub mod tree;
