fn main() {
    #[cfg(target_arch = "wasm32")]
    margin::view::mount();
}
