//! Export to Pokémon Essentials.

use crate::sandbox::Sandbox;

const EXPORT: &str = "dex --keep a.csv -o pokemon_mine.txt";

/// The lines of the section `id`, without comments.
fn section(sandbox: &Sandbox, id: &str) -> Vec<String> {
    let file = sandbox.read("pokemon_mine.txt");
    let lines =
        file.lines().skip_while(|line| *line != format!("[{id}]")).skip(1).take_while(|line| !line.starts_with('['));
    lines.filter(|line| !line.starts_with('#')).map(String::from).collect()
}

#[test]
fn a_new_species_can_battle_and_each_branch_can_happen() {
    let sheet = "name,stage,types,method\nZorvat,1,fire,\nZorvex,2,water,\nZorvix,2,ice,level 20\nZorvux,2,water,\n";
    let sandbox = Sandbox::new().with("a.csv", sheet.replace("name,", "line,name,").replace("\nZ", "\n1,Z"));
    sandbox.lines(EXPORT);
    let evolutions = "Evolutions = ZORVEX,Item,WATERSTONE,ZORVUX,Item,MOONSTONE,ZORVIX,Level,20";
    let expected =
        ["Name = Zorvat", "Types = FIRE", "BaseStats = 50,50,50,50,50,50", "Moves = 1,TACKLE,1,EMBER", evolutions];
    assert_eq!(section(&sandbox, "ZORVAT"), expected);
}

#[test]
fn a_merge_keeps_the_games_lines_and_an_id_survives_a_rename() {
    let game = "# mine\r\n[OTHER]\r\nName = Other\r\n[OLD]\r\nName = Zorvat\r\nTypes = ICE\r\nBaseStats = 1,2,3,4,5,6 # tuned\r\nMoves = 1,POUND\r\nEvolutions = OTHER,Trade,\r\n";
    let sandbox = Sandbox::new()
        .with("a.csv", "name,types,evolves_from\nZorvat,,\nZorvex,dark,Zorvat\n")
        .with("pokemon_mine.txt", game);
    sandbox.lines(EXPORT);
    let merged = sandbox.read("pokemon_mine.txt");
    assert!(merged.starts_with(&game.replace("Trade,", "Trade,,ZORVEX,Level,26")), "{merged}");

    sandbox.write("a.csv", sandbox.read("a.csv").replace("Zorvat", "Quillop"));
    sandbox.lines(EXPORT);
    assert_eq!(sandbox.read("pokemon_mine.txt"), merged.replace("Name = Zorvat", "Name = Quillop"));
}

#[test]
fn a_real_species_is_linked_to_and_never_defined() {
    let sheet = "name,types,evolves_from\nMeowth,normal,\nZorvat,grass,Meowth\nZorvex,fire,Eevee\nQuillop,normal,\nTauros,normal,Quillop\n";
    let sandbox = Sandbox::new().with("a.csv", sheet);
    let said = sandbox.run(EXPORT).err;
    assert!(
        said.contains("ZORVAT,HoldItem,MIRACLESEED to the start of the Evolutions of [MEOWTH]")
            && said.contains("[EEVEE]"),
        "{said}"
    );
    let ids: Vec<_> =
        sandbox.read("pokemon_mine.txt").lines().filter(|line| line.starts_with('[')).map(String::from).collect();
    assert_eq!(ids, ["[ZORVAT]", "[ZORVEX]", "[QUILLOP]"]);
    assert!(section(&sandbox, "QUILLOP").contains(&"Evolutions = TAUROS,Level,26".into()));
}

#[test]
fn columns_are_passed_on_and_nothing_is_written_that_would_be_misread() {
    let header = "name,types,HP,Attack,Defense,Sp. Atk,Sp. Def,Speed,Height,Abilities,Color,Pokédex\n";
    let row = "\"Zor, #1\",sound/eletric,1,2,3,4,5,6,\"0,7 m\",Swift Swim,mauve,\"Small,\nand #1.\"\n";
    let sandbox = Sandbox::new().with("a.csv", format!("{header}{row}")).with("types.txt", "[SOUND]\nName = Sound\n");
    let said = sandbox.run(EXPORT).err;
    let expected = [
        "Name = Zor 1",
        "Types = SOUND",
        "BaseStats = 1,2,3,6,4,5",
        "Abilities = SWIFTSWIM",
        "Height = 0.7",
        "Pokedex = Small, and 1.",
    ];
    assert_eq!(section(&sandbox, "ZOR1")[..6], expected);
    assert!(
        ["ELETRIC", "mauve", "\"Zor, #1\""].iter().all(|cause| said.contains(cause)) && !said.contains("SOUND"),
        "{said}"
    );
}

#[test]
fn ids_are_valid_and_unique() {
    let sandbox = Sandbox::new().with("a.csv", "name\n4 Leaf\nZo-e\nZoë\n").with("old.txt", "[ZOE]\nName = Other\n");
    let lines = sandbox.lines("dex --keep a.csv --avoid old.txt --format pbs");
    assert_eq!(
        lines.iter().filter(|line| line.starts_with('[')).collect::<Vec<_>>(),
        ["[MON4LEAF]", "[ZOE2]", "[ZOE3]"]
    );
}

#[test]
fn a_file_that_is_not_pbs_is_not_merged_into() {
    let sandbox = Sandbox::new().with("pokemon.txt", "my notes");
    sandbox.fails("dex -n 3 -o pokemon.txt", 2, "--force");
    assert_eq!(sandbox.read("pokemon.txt"), "my notes");
}
