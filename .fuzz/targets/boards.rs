#![no_main]

use std::sync::LazyLock;

use gridwit::Form;

/// The form to read, or none to have it recognised.
static FORM: LazyLock<Option<Form>> =
    LazyLock::new(|| Form::from_name(&std::env::var("FUZZ_FORM").ok()?));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwit_fuzz::board(*FORM, bytes));
