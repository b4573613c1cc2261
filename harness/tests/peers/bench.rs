use nomhtml_harness::bench::{
    Answer, Chart, Entrant, Page, PageSet, Part, Runner, Workload, race, recipes, workloads,
};
use nomhtml_harness::peers::Html5gum;

fn set_of(pages: &[&str]) -> PageSet {
    let page = |(number, html): (usize, &&str)| {
        Page::new(format!("page {number}"), html.as_bytes().into())
    };
    PageSet { name: "a<b".into(), pages: pages.iter().enumerate().map(page).collect() }
}

fn own_pages() -> PageSet {
    PageSet::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../benches/pages").as_ref()).unwrap()
}

fn tokens() -> Workload {
    workloads().swap_remove(0)
}

#[test]
fn entrants_agree_on_ordinary_and_awkward_pages() {
    let awkward = set_of(&[
        "",
        "\u{feff}<a b=1 B=2 c>x</a d=e><?go now?>y<?xml z?><!--?--><!DOCTYPE a PUBLIC 'b' \"c\">",
        "<noframes><b></noframes><script>a</scrip</script b='c'>\0\r\n&notit;<a unfinished=1",
        "<svg><title><b></title><![CDATA[x]]></svg><?unfinished",
    ]);
    for set in [own_pages(), awkward] {
        for workload in workloads() {
            Runner::line_up(&workload, &set).unwrap();
        }
    }
}

#[test]
fn entrants_agree_on_each_kind_of_generated_page() {
    for recipe in recipes().iter().filter(|recipe| !["huge", "classes"].contains(&recipe.name)) {
        let mut set = recipe.make();
        set.pages.truncate(1);
        assert!(!set.pages[0].text.contains('\u{fffd}'), "{}", set.name);
        Runner::line_up(&tokens(), &set).unwrap();
    }
}

#[test]
fn an_entrant_that_skips_work_is_refused() {
    let mut workload = tokens();
    let lazy = Entrant::new("lazy", |page, visit| {
        visit.part(Part::Text, &page.text);
        Ok(())
    });
    workload.entrants.push(lazy.giving(Answer::ByName));
    let error = race(&workload, &set_of(&["plain", "a &amp; b"]), 1).unwrap_err();
    assert!(error.to_string().starts_with("page 1: nomhtml-by-name and lazy"), "{error}");
}

#[test]
fn the_chart_has_a_bar_for_each_timing_and_escapes_names() {
    let timings = race(&tokens(), &set_of(&["<p>x"]), 1).unwrap();
    let names: Vec<_> = timings.iter().map(|each| &*each.implementation).collect();
    assert_eq!(names, ["nomhtml", "nomhtml-by-name", "html5ever", "html5gum", "lol_html"]);
    let svg = Chart(&timings).to_string();
    assert_eq!(svg.matches("<rect x=").count(), names.len());
    assert!(svg.contains(">a&lt;b<"));
}

#[test]
fn a_guest_races_beside_nomhtml_through_the_same_trait() {
    let mut workload = tokens();
    workload.entrants.retain(|entrant| entrant.name == "html5ever");
    workload.enter(&Html5gum);
    let timings = race(&workload, &own_pages(), 1).unwrap();
    let names: Vec<_> = timings.iter().map(|each| &*each.implementation).collect();
    assert_eq!(names, ["html5ever", "nomhtml-owned", "html5gum"]);
    assert!(timings.iter().all(|each| each.checksum.is_some()));
}
