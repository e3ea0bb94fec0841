//! Runs a scenario, which fails unless its expectations hold.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string("examples/scenarios/ledge.toml")?;
    let ending = followspec::testing::run_scenario(&text)?;
    println!("Kabbu ends at {}", ending.followers["Kabbu"].position);
    Ok(())
}
