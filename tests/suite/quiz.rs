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
    assert!(all.len() == 10_000 && species.iter().all(|name| !all.contains(name)));
}

#[test]
fn a_name_cannot_end_the_script() {
    let sandbox = Sandbox::new().with("a.txt", species()[..30].join("\n") + "\n</script><b>");
    let page = sandbox.lines("quiz --corpus a.txt --subject '<!--x'").join("\n");
    assert!(!page.contains("<b>") && !page.contains("<!--"));
    assert!(data(&page)["real"].as_array().unwrap().iter().any(|real| real[0] == "</script><b>"));
}
