use plyworks_core::{BadInput, Options, Setting, Spec};
use proptest::prelude::*;

use crate::cases;

#[test]
fn the_grammar_splits_at_the_first_colon_and_equals_sign() {
    let spec: Spec =
        r#"GTP: 3, cmd="/my dir/a,b", arg=--game=x:y , arg='it''s',"odd=key"=C:\new,empty=,"#
            .parse()
            .unwrap();
    assert_eq!((spec.name(), spec.value()), ("gtp", Some("3")));
    let expected = [
        ("cmd", "/my dir/a,b"),
        ("arg", "--game=x:y"),
        ("arg", "it's"),
        ("odd=key", r"C:\new"),
        ("empty", ""),
    ];
    assert!(spec.options().eq(expected));
}

#[test]
fn bad_specs_say_what_to_mend() {
    let read = |text: &str| -> Result<(), BadInput> {
        let spec = text.parse()?;
        let options =
            Options::new(&spec, &[Setting::new("size", "", ""), Setting::new("memory", "", "")])?;
        options.number("size", 0.0..=9.0)?;
        options.memory("memory").map(drop)
    };
    for (text, complaint) in [
        ("", "name is missing"),
        ("go,size=1", "after a colon"),
        ("go:=1", "key is missing"),
        ("go:size=1,5", "`5` needs `=VALUE`"),
        ("go:size='1", "not closed"),
        ("go:size='1'x", "follows a closing quote"),
        ("go:size", "needs a value"),
        ("go:sise=1", "did you mean `size`?"),
        ("go:size=1,SIZE=2", "given twice"),
        ("go:size=NaN", "option `size`: `NaN` is not a number from 0 to 9"),
        ("go:memory=0", "not a size"),
        ("go:memory=9EB", "not a size"),
        (&"x".repeat(20_000), "longer than"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
    let sizes = ["64", "64MiB", "1 kb"].map(Options::parse_memory);
    assert_eq!(sizes, [Ok(64 << 20), Ok(64 << 20), Ok(1000)]);
}

#[test]
fn quoted_text_is_short_and_harmless() {
    assert_eq!(BadInput::quote("a\u{1b}[2J"), r"`a\u{1b}[2J`");
    assert_eq!(BadInput::quote(&"é".repeat(1000)).chars().count(), 63);
}

proptest! {
    #![proptest_config(cases(5000))]

    #[test]
    fn a_spec_prints_back_as_it_was_meant(text in r#"a:[ab,=:"' \\é]{0,12}"#, key in r#"[k,="' ]{0,4}"#, value in r#"[v,="' \\]{0,4}"#) {
        if let Ok(spec) = text.parse::<Spec>() {
            let spec = spec.with(&key, &value);
            prop_assert_eq!(spec.to_string().parse(), Ok(spec));
        }
    }
}
