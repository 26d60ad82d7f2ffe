//! Browser APIs, one per file. Whatever registers a callback removes it when its owner is cleaned up.
