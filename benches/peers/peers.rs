//! Draws names with another crate, at its fastest: `peers CRATE LIST COUNT`.

use std::{
    env,
    error::Error,
    fs,
    io::{self, BufWriter, Write},
};

use markov_namegen::{CharacterChainGenerator, RandomTextGenerator};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [peer, list, count] = &arguments[..] else { return Err("usage: peers CRATE LIST COUNT".into()) };
    let (list, count) = (fs::read_to_string(list)?, count.parse::<u64>()?);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match peer.as_str() {
        "namegen" => {
            let (mut model, mut samples) = (namegen::Markov::new(), namegen::SampleSet::new());
            list.lines().for_each(|name| samples.add_sample(namegen::Sample::Word(name.into())));
            model.learn(&samples)?;
            let mut random: rand07::rngs::SmallRng = rand07::SeedableRng::seed_from_u64(1);
            let mut scratch = namegen::WorkingSet::new();
            for _ in 0..count {
                model.generate(&mut scratch, &mut random);
                writeln!(out, "{}", scratch.get_result())?;
            }
        }
        "markov" => {
            let mut chain = markov::Chain::of_order(3);
            list.lines().for_each(|name| _ = chain.feed(name.chars().collect::<Vec<_>>()));
            (0..count).try_for_each(|_| writeln!(out, "{}", String::from_iter(chain.generate())))?;
        }
        "markov_namegen" => {
            let model = CharacterChainGenerator::builder().with_order(3).without_prior().train(list.lines()).build();
            let mut random: rand::rngs::SmallRng = rand::SeedableRng::seed_from_u64(1);
            (0..count).try_for_each(|_| writeln!(out, "{}", model.generate_one(&mut random)))?;
        }
        _ => return Err("the crates are namegen, markov and markov_namegen".into()),
    }
    Ok(out.flush()?)
}
