"""What a ruleset is made of: phases, customs, duties, contracts, pools and scoring."""
