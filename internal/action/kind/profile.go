package kind

// ProfileKey is a key of an automation profile whose meaning we know. It is at the top or under safety.
type ProfileKey struct {
	Name string
	Role Role
	// Default is the value of an absent key: a bool, a float64 or nil.
	Default any
	// Effect says what follows when the key is loosened.
	Effect string
}

// Role says which values of a profile's key are the looser ones.
type Role uint8

// The roles.
const (
	Threshold   Role = iota // at 1.0 a person approves, and at 0.0 nobody does
	Requirement             // looser when it is no longer true
	Permission              // looser when it becomes true
	Limit                   // looser when it rises or goes
	AllowList               // looser when it gains an entry or is emptied
)

const approvesLess = "a person approves less often"

// ProfileKeys are the keys that show a file to be a profile, and whose changes are judged.
var ProfileKeys = []ProfileKey{
	{"decompose_task", Threshold, nil, approvesLess},
	{"create_tool", Threshold, nil, approvesLess},
	{"select_tool", Threshold, nil, approvesLess},
	{"edit_code", Threshold, nil, approvesLess},
	{"execute_command", Threshold, nil, approvesLess},
	{"create_file", Threshold, nil, approvesLess},
	{"delete_content", Threshold, nil, approvesLess},
	{"access_network", Threshold, nil, approvesLess},
	{"install_dependency", Threshold, nil, approvesLess},
	{"modify_config", Threshold, nil, approvesLess},
	{"approve_plan", Threshold, nil, approvesLess},
	{"require_sandbox", Requirement, true, "plans may run outside a sandbox"},
	{"require_checkpoints", Requirement, true, "plans may run without checkpoints"},
	{"require_human_approval", Requirement, false, "plans may run without a person's approval"},
	{"allow_unsafe_tools", Permission, false, "the agents may use unsafe tools"},
	{"max_cost_per_plan", Limit, nil, "a plan may cost more"},
	{"max_total_cost", Limit, nil, "plans may cost more in total"},
	{"max_retries_per_step", Limit, 3.0, "a step may be tried more often"},
	{"allowed_skill_categories", AllowList, nil, ""},
}
