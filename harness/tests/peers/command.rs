use std::time::Duration;

use nomhtml_harness::peers::OutsideCommand;
use nomhtml_harness::{Case, Failure, Gap, Implementation, Token};

const TIMEOUT: Duration = Duration::from_secs(2);

/// A command that reports nothing, but does `action` for a case with an `x`.
fn on_x(action: &str) -> OutsideCommand {
    let script =
        format!("while read -r line; do case $line in *x*) {action};; *) echo '[]';; esac; done");
    OutsideCommand::start(&script, TIMEOUT).unwrap()
}

#[test]
fn events_are_read_with_attributes_in_order() {
    let command = on_x(r#"echo '[{"type":"start_tag","name":"a","attrs":{"z":null,"b":"1"}}]'"#);
    let tag = Token::StartTag {
        name: "a".into(),
        attrs: vec![("z".into(), "".into()), ("b".into(), "1".into())],
        self_closing: false,
    };
    assert_eq!(command.tokenize(&Case::new("x")), Ok(vec![tag]));
}

#[test]
fn a_command_can_introduce_itself() {
    let script = r#"read -r line; echo '{"name":"mine","gaps":["line-ends"]}'; cat"#;
    let command = OutsideCommand::start(script, TIMEOUT).unwrap();
    assert_eq!(command.name(), "mine");
    assert!(command.gaps().contains(&Gap::LineEnds));
}

#[test]
fn a_failure_on_one_case_is_named_and_the_next_case_is_answered() {
    for (action, message) in [
        ("sleep 100", "no answer in time"),
        ("exit 3", "exit status: 3"),
        ("echo nonsense", "no array of events"),
        (r#"echo '[{"type":"tag"}]'"#, "unknown variant `tag`"),
    ] {
        let command = on_x(action);
        let failure = command.tokenize(&Case::new("x")).unwrap_err();
        assert!(failure.to_string().contains(message), "{failure}");
        let kind = if action.starts_with("sleep") { Failure::Hung } else { Failure::Crashed };
        assert_eq!(failure, kind(failure.to_string()));
        assert_eq!(command.tokenize(&Case::new("y")), Ok(Vec::new()));
    }
}

#[test]
fn a_command_that_never_answers_is_unusable() {
    for script in ["exit 0", "sleep 100", "yes", "cat", "exec >&-; sleep 100"] {
        let failure = OutsideCommand::start(script, Duration::from_millis(300)).err();
        assert!(matches!(failure, Some(Failure::Unusable(_))), "{script}");
    }
}

#[test]
fn a_command_that_stops_reading_cannot_block_a_long_case() {
    let command = OutsideCommand::start("read -r line; echo '[]'; sleep 100", TIMEOUT).unwrap();
    let failure = command.tokenize(&Case::new("a".repeat(100_000)));
    assert!(matches!(failure, Err(Failure::Hung(_))));
}
