use proptest::test_runner::{Config, RngSeed};

/// A repeatable property run. `PROPTEST_CASES` lengthens it.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    Config { cases, rng_seed: RngSeed::Fixed(0x6D61_7267), failure_persistence: None, ..Config::default() }
}
