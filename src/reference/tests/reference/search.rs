//! Words find the entries that someone who types them is after.

use followspec_reference::{Subject, find_by_id, search_entries};

fn ids(words: &str) -> Vec<String> {
    let report = search_entries(words).unwrap_or_else(|cause| panic!("{cause}"));
    report.subjects().into_iter().map(Subject::id).collect()
}

#[test]
fn the_entry_that_answers_is_among_the_first() {
    for (words, answer) in [
        ("fps", "quirk.frame-rate-matters"),
        ("144Hz", "quirk.frame-rate-matters"),
        ("framerate", "world.framestep"),
        ("chompy", "tempfollower"),
        ("follow distance", "followdistance"),
        ("timer", "forcetimer"),
        ("party stops following", "follow.skip"),
        ("Kabbu's pose", "fly-overrides"),
        ("stuck on a wall", "jump.wall"),
        ("why does Leif lag behind when flying?", "fixed.leif"),
        ("hit wall", "hitwall"),
        ("wall-jump", "jump.wall"),
        ("why do my followers teleport", "teleport.far"),
        ("too far", "teleport.far"),
        ("EntityControl.DoFollow()", "DoFollow"),
        ("Mathf.Clamp", "clamp"),
        ("NullReferenceException", "temp.no-player"),
        ("moving platforms", "close.parented"),
        ("coroutine", "forcemoving"),
        ("telep", "teleport.far"),
    ] {
        let found = ids(words);
        assert!(found.iter().take(5).any(|id| id == answer), "{words}: {found:?}");
    }
}

#[test]
fn endings_and_letter_case_do_not_count() {
    for (one, other) in [("ledge", "LEDGES"), ("cutscene", "Cutscenes"), ("warp", "warping")] {
        assert_eq!(ids(one), ids(other));
    }
}

#[test]
fn an_id_names_its_entry_alone() {
    for subject in Subject::all().filter(|subject| !matches!(subject, Subject::Term(_))) {
        assert_eq!(find_by_id(&subject.id()), [subject]);
    }
}

#[test]
fn each_name_of_a_term_finds_it_and_the_first_entry_that_it_points_to() {
    for subject in Subject::all() {
        let Subject::Term(term) = subject else { continue };
        for name in [term.word].iter().chain(term.synonyms) {
            let found = ids(name);
            for wanted in [subject].iter().chain(term.see_also.first()) {
                assert!(found.contains(&wanted.id()), "{name} misses {}: {found:?}", wanted.id());
            }
        }
    }
}

#[test]
fn what_no_entry_has_finds_nothing() {
    for words in [
        "",
        " ",
        "the",
        "?!",
        "xyzzy",
        "蜂",
        "teleprot.far",
        "wall.jsonl",
        "gap-porbe",
        "no-such-id",
    ] {
        assert!(search_entries(words).is_err(), "{words}");
    }
}
