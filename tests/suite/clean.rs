use crate::sandbox::Sandbox;

fn cleaned(file: &str, content: impl AsRef<[u8]>, options: &str) -> String {
    Sandbox::new().with(file, content).lines(&format!("clean {file} {options}")).join("|")
}

#[test]
fn every_kind_of_file_gives_the_same_names() {
    let utf16: Vec<u8> = "\u{feff}Name\tLevel\r\nZoë\t1\r\nBramble\t2\r\nOak Heart\t3"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files: [(&str, &[u8]); 16] = [
        ("plain.txt", "Zoë\n\nBramble\rOak Heart\nbramble".as_bytes()),
        ("numbered.txt", "My best names\n\n1. Zoë\n2. Bramble\n3. Oak Heart\n".as_bytes()),
        ("bullets.md", "# Elves\n- Zoë\n- Bramble\n- Oak Heart\n".as_bytes()),
        ("marked.md", "* **Zoë**\n* [Bramble](b.md)\n* `Oak Heart`\n".as_bytes()),
        ("commas.txt", "Zoë, Bramble, Oak Heart\n".as_bytes()),
        ("table.csv", "\u{feff}id,NAME,note\n1,Zoë,\"a, b\"\n,,\n2,Bramble,c\n3,Oak Heart,d\n".as_bytes()),
        ("titled.csv", b"The elves;;\r\n;;\r\nNr;Name;HP\r\n1;Zo\xeb;4,5\r\n2;Bramble;5\r\n3;Oak Heart;6\r\n"),
        ("excel.txt", &utf16),
        ("strings.json", r#"["Zoë", "Bramble", "Oak Heart"]"#.as_bytes()),
        ("wrapped.json", r#"{"count": 3, "data": [{"name": "Zoë"}, {"name": "Bramble"}, {"name": "Oak Heart"}]}"#.as_bytes()),
        ("keys.json", r#"{"Zoë": {"hp": 1}, "Bramble": {"hp": 2}, "Oak Heart": {"hp": 3}}"#.as_bytes()),
        ("languages.json", r#"[{"name":{"fr":"A","en":"Zoë"}},{"name":{"fr":"B","en":"Bramble"}},{"name":{"fr":"C","en":"Oak Heart"}}]"#.as_bytes()),
        ("rows.jsonl", "{\"name\":\"Zoë\"}\n{\"name\":\"Bramble\"}\n{\"name\":\"Oak Heart\"}\n".as_bytes()),
        ("pokemon.txt", "#---\n[ZOE]\nName = Zoë\n[BRAMBLE]\nName = Bramble\nTypes = GRASS\n[OAK]\nName = Oak Heart\n".as_bytes()),
        ("old.txt", "[1]\nName=Zoë\n[2]\nName=Bramble\n[3]\nName=Oak Heart\n".as_bytes()),
        ("book.xlsx", include_bytes!("../stored/elves.xlsx")),
    ];
    for (file, content) in files {
        assert_eq!(cleaned(file, content, ""), "zoë|bramble|oak heart", "{file}");
    }
}

#[test]
fn a_species_is_recognised_however_it_is_spelled() {
    let spellings = [
        ("charizard", "Mega Charizard X|CharizardMega Charizard X|Charizard-Mega-X|Charizard (Gigantamax)"),
        ("vulpix", "Alolan Vulpix"),
        ("huntail", "hunTail?"),
        ("rotom", "Heat Rotom"),
        ("mr mime", "Galarian Mr. Mime|MR.MIME|mrmime"),
        ("mr rime", "Mr. Rime"),
        ("ho oh", "Ho-Oh"),
        ("oricorio", "Oricorio-Pa'u"),
        ("farfetchd", "Farfetch’d|Farfetch'd"),
        ("flabebe", "Flabébé|Flabe\u{301}be\u{301}"),
        ("porygon two", "Porygon2|porygon-2|Porygon 2"),
        ("type null", "Type: Null"),
        ("nidoran f", "Nidoran♀|Nidoran F|Nidoran ♀ (Female)"),
    ];
    for (text, spellings) in spellings {
        assert_eq!(cleaned("list.txt", spellings.replace('|', "\n"), ""), text);
    }
    assert_eq!(cleaned("dex.csv", "No,Name\n29,Nidoran\n32,Nidoran\n", ""), "nidoran f|nidoran m");
}

#[test]
fn look_alikes_and_other_names_are_unharmed() {
    let names = "Meganium|Yanmega|Mewtwo|Klinklang|Abram|Mewthree|Pikachuu|Persian cat|Ice golem|Mega Man|Anne-Marie|Kal'dorei|Þórður|Москва|安平町|7 of Nine";
    assert_eq!(cleaned("list.txt", names.replace('|', "\n"), ""), names.to_lowercase());
}

#[test]
fn options_change_the_rules() {
    assert_eq!(cleaned("a.txt", "Mega Charizard X\nCharizard", "--keep-forms"), "mega charizard x|charizard");
    assert_eq!(cleaned("a.txt", "Zoë 2\nМосква", "--ascii"), "zoe two|moskva");
    let slugs = "mr-mime\ntapu-koko\niron-valiant\niron-moth\nporygon2";
    assert_eq!(cleaned("a.txt", slugs, "--rules dash-split"), "mr mime|koko|iron|porygon two");
}

#[test]
fn the_species_can_be_selected() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.lines("clean").len(), 1025);
    assert_eq!(sandbox.lines("clean --generation 1-2,9").len(), 151 + 100 + 120);
    assert_eq!(sandbox.lines("clean --generation 1 --type dragon"), ["dratini", "dragonair", "dragonite"]);
    sandbox.fails("clean --language fr", 1, "pokecorpus fetch");
    sandbox.fails("clean --type fier", 2, "fier");
}

#[test]
fn an_ambiguous_table_lists_its_columns() {
    let sandbox = Sandbox::new().with("a.csv", "Hero name,Villain name\nAda,Bex\nCy,Dov\n");
    sandbox.fails("clean a.csv", 1, "\"Villain name\"");
    assert_eq!(sandbox.lines("clean a.csv --column 'villain name'"), ["bex", "dov"]);
    sandbox.write("a.json", r#"{"male": ["Ada", "Bex"], "female": ["Cy"], "family": ["Dov"]}"#);
    sandbox.fails("clean a.json", 1, "several arrays");
    assert_eq!(sandbox.lines("clean a.json --column all"), ["ada", "bex", "cy", "dov"]);
}

#[test]
fn what_is_no_name_stays_out() {
    assert_eq!(cleaned("a.csv", "Name;Type;HP\nAda;ice;1\n#N/A;ice;2\nBex;ice;3\nTotal;;6\n", ""), "ada|bex");
    assert_eq!(cleaned("a.csv", "Stage 1,Stage 2\nAda,Bex\nCy,\n", "--column all"), "ada|bex|cy");
    assert_eq!(cleaned("a.txt", "東京、大阪、京都", ""), "東京|大阪|京都");
}

#[test]
fn the_report_accounts_for_every_entry() {
    let sandbox = Sandbox::new().with("a.txt", "ada\nMega Gengar\n123\n").with("b.txt", "Gengar\n");
    assert_eq!(sandbox.lines("clean a.txt b.txt --report r.csv"), ["ada", "gengar"]);
    let rows = [
        "a.txt,1,ada,kept,ada,",
        "a.txt,2,Mega Gengar,changed,gengar,form of a species",
        "a.txt,3,123,dropped,,no letters",
        "b.txt,1,Gengar,merged,gengar,species spelling",
    ];
    assert_eq!(sandbox.read("r.csv").lines().skip(1).collect::<Vec<_>>(), rows);
    sandbox.fails("clean a.txt --report a.txt", 2, "is an input");
}

#[test]
fn a_bad_file_is_named_and_nothing_is_overwritten() {
    let (deep, long) = ("[".repeat(100), "x".repeat(101));
    for (file, content, cause) in [
        ("empty.txt", "", "empty.txt, line 1: holds no names"),
        ("binary.txt", "ada\n\0\u{1}", "binary.txt, line 2: is binary"),
        ("broken.json", "[\n\"ada\",\n", "broken.json, line 3: is not valid JSON"),
        ("open.csv", "name,x\nada,1\n\"bex,2\ncy,3\n", "open.csv, line 3: a quotation mark"),
        ("deep.json", &deep, "nested deeper"),
        ("long.txt", &long, "limit of 100"),
    ] {
        let sandbox = Sandbox::new().with(file, content);
        sandbox.fails(&format!("clean {file} -o {file} --force --format txt"), 1, cause);
        assert_eq!(sandbox.read(file), content);
    }
}

#[test]
fn a_name_never_becomes_a_formula() {
    let sandbox = Sandbox::new().with("a.txt", "=cmd\n@sum\n");
    sandbox.lines("clean a.txt -o a.csv");
    assert!(sandbox.read("a.csv").contains("\n'=cmd,'=cmd,"));
    assert_eq!(sandbox.lines("clean a.csv"), ["=cmd", "@sum"]);
}

#[test]
fn workbooks_saved_by_libreoffice_are_read_with_their_merged_cells_and_without_hidden_sheets() {
    let files: [(&str, &[u8]); 2] = [
        ("a.xlsx", include_bytes!("../stored/libreoffice.xlsx")),
        ("a.ods", include_bytes!("../stored/libreoffice.ods")),
    ];
    for (file, content) in files {
        assert_eq!(cleaned(file, content, ""), "zorvat|zorvex|quillop");
        assert_eq!(cleaned(file, content, "--type sci-fi"), "zorvat|zorvex");
    }
}

#[test]
fn pokemon_rules_are_for_lists_about_pokemon() {
    let monsters = "Ogre\nGolem\nPrimal Golem\nMega Golem\nTroll\nHarpy\nYeti\nMr. Mime\nPorygon2\nImp";
    assert_eq!(
        cleaned("a.txt", monsters, ""),
        "ogre|golem|primal golem|mega golem|troll|harpy|yeti|mr mime|porygon two|imp"
    );
    let cats = Sandbox::new().with("a.txt", "Persian\nSiamese\nBengal").records("clean a.txt");
    assert!(cats[0]["text"] == "persian" && cats[0]["id"].is_null());

    let decorated = "Gible (F)\nGible♂\nEkans (Pokémon)\nspewpa-poke-ball\nM Absol-EX\nBrock's Onix\nMothim Sandy\nIce golem\nPersian cat";
    assert_eq!(cleaned("a.txt", decorated, ""), "gible|ekans|spewpa|absol|onix|mothim|ice golem|persian cat");
    assert_eq!(cleaned("a.csv", "id,name\n29.0,Nidoran?\n32.0,Nidoran?\n", ""), "nidoran f|nidoran m");
    assert_eq!(cleaned("a.txt", "Salamèche\nPorygon2\n", "--language fr"), "salamèche|porygon2");
}

#[test]
fn a_language_on_each_row_is_obeyed() {
    let rows = "id,local_language_id,name\n4,5,Salamèche\n4,9,Charmander\n7,5,Carapuce\n7,9,Squirtle\n";
    assert_eq!(cleaned("a.csv", rows, "--language french"), "salamèche|carapuce");
    Sandbox::new().with("a.csv", rows).fails("clean a.csv --language de", 2, "choose from fr, en");
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overridden() {
    let sandbox = Sandbox::new().with("a.txt", b"Orc\nNazg\xfbl\n");
    let run = sandbox.run("clean a.txt");
    let guessed = run.out.lines().nth(1).unwrap().replacen('n', "N", 1);
    assert!(
        run.err.contains("was guessed") && run.err.contains(&guessed) && run.err.contains("took 2 names"),
        "{}",
        run.err
    );
    assert_eq!(sandbox.lines("clean a.txt --encoding latin-1"), ["orc", "nazgûl"]);
    sandbox.fails("clean a.txt --encoding klingon", 2, "--encoding");
}

#[test]
fn a_refusal_gives_an_option_that_works() {
    let sandbox =
        Sandbox::new().with("a.h", "const char names[][9] = {\n  [A] = _(\"Zorvat\"),\n  [B] = _(\"Quillop\"),\n};\n");
    let run = sandbox.run("generate --corpus a.h");
    let option = regex::Regex::new("--extract '[^']+'").unwrap().find(&run.err).unwrap().as_str();
    assert!(run.status == 1 && run.out.is_empty());
    assert_eq!(sandbox.lines(&format!("clean a.h {option}")), ["zorvat", "quillop"]);
    sandbox.fails("clean a.h --extract (", 2, "--extract");
}

#[test]
fn new_names_have_the_inner_capitals_of_the_corpus() {
    let sandbox = Sandbox::new().with("a.txt", "McLeod\nMcBride\nO'Brien\nO'Leary\nMorrison\nBuchanan\n");
    sandbox.lines("train --corpus a.txt -o m");
    let inner_capital = regex::Regex::new("^(Mc|O')[A-Z][a-z]+$").unwrap();
    for source in ["--corpus a.txt", "--model m"] {
        let names = sandbox.lines(&format!("generate {source} --matches \"^(mc|o')[a-z]{{4,}}$\""));
        assert!(names.iter().all(|name| inner_capital.is_match(name)), "{names:?}");
    }
}
