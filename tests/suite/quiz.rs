use std::collections::HashSet;

use serde_json::Value;

use crate::sandbox::{Sandbox, species};

fn data(page: &str) -> Value {
    serde_json::from_str(page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn fakes_have_the_lengths_of_real_names() {
    let page = Sandbox::new().lines("quiz").join("\n");
    assert!(page.len() < 500_000 && !page.contains("://"));
    let (data, species, mut all) = (data(&page), species(), HashSet::new());
    assert_eq!(data["real"].as_array().unwrap().len(), 1025);
    assert_eq!(data["fakes"][4][0], "pun");
    for model in data["fakes"].as_array().unwrap() {
        let fakes: Vec<_> =
            model[1].as_array().unwrap().iter().map(|name| name.as_str().unwrap().to_lowercase()).collect();
        for length in 3..=12 {
            let share =
                |names: &[String]| names.iter().filter(|name| name.len() == length).count() as f64 / names.len() as f64;
            assert!((share(&fakes) - share(&species)).abs() < 0.005);
        }
        all.extend(fakes);
    }
    assert!(all.len() > 10_300 && species.iter().all(|name| !all.contains(name)));
}

#[test]
fn a_name_cannot_end_the_script() {
    let sandbox = Sandbox::new().with("a.txt", species()[..30].join("\n") + "\n</script><b>");
    let page = sandbox.lines("quiz --corpus a.txt --subject '<!--x'").join("\n");
    assert!(!page.contains("<b>") && !page.contains("<!--"));
    assert!(data(&page)["real"].as_array().unwrap().iter().any(|real| real[0] == "</script><b>"));
}

#[test]
fn no_fake_is_a_real_name_whatever_the_options() {
    let species = species();
    let sandbox = Sandbox::new().with("early.txt", species[..386].join("\n"));
    let bare = |name: &str| name.to_lowercase().replace(' ', "");
    let real: HashSet<_> = species.iter().map(|name| bare(name)).chain(["nidoran".into()]).collect();
    for options in ["--generation 1 --min-distance 0", "--corpus early.txt --min-distance 0"] {
        let data = data(&sandbox.lines(&format!("quiz {options}")).join("\n"));
        for fake in data["fakes"].as_array().unwrap().iter().flat_map(|model| model[1].as_array().unwrap()) {
            let fake = fake.as_str().unwrap();
            assert!(fake.trim() == fake && !real.contains(&bare(fake)), "{fake:?} with {options}");
        }
    }
}

#[test]
fn a_quiz_of_ones_own_list_says_nothing_of_pokemon() {
    let sandbox = Sandbox::new().with("elves.txt", include_str!("../../examples/elves.txt").to_owned() + "Persian\n");
    let page = sandbox.lines("quiz --corpus elves.txt --subject elf").join("\n");
    assert!(!page.contains("Poké") && !page.contains("pkmn"));
    assert!(data(&page)["real"].as_array().unwrap().iter().all(|real| real[2].is_null() && real[4] == ""));
}
