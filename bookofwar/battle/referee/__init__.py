"""What a person who referees may do beyond the rules, and dice that people throw. None of it is compiled."""
