typedef int empty_rules;
