package secret

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
)

// IsExposed narrows IsCredential to the values that are worth a warning. The others stay redacted.
func IsExposed(name, value string) bool {
	if !IsCredential(name, value) {
		return false
	}
	const shortestKey = 20
	mayBeKey := len(value) >= shortestKey && value != strings.ToLower(value)
	isName := hasEnding(asVariable(name), namingEndings) && !mayBeKey
	isLabel := hasEnding(asVariable(name), labelEndings) && len(value) < shortestKey
	return !isName && !isLabel && !pathOrSetting().MatchString(value)
}

// namingEndings are those of the names whose value most likely only names a secret, or is some other key.
var namingEndings = strings.Fields("PULL_SECRET KMS_KEY SURROGATE_KEY MESSAGE_KEY STATE_KEY S3_KEY")

// labelEndings are those of the names whose value is a label, such as checkoutV2, unless it is as long as a key.
var labelEndings = strings.Fields(`FLAG_KEY FEATURE_KEY EXPERIMENT_KEY DATASET_KEY MODEL_KEY METRIC_KEY
	TEMPLATE_KEY HOST_KEY`)

// pathOrSetting matches a path on a drive, in the Windows registry or in a store of secrets, the name of
// a file that holds no key, and a word for a setting.
var pathOrSetting = lazy.Pattern(`^(?:[A-Z]:|HK[A-Z_]+:?)\\|(?:^|/)secrets/|^(?:secretsmanager|ssm|keyring):|` +
	`\.(?:xlsx|tfstate)$|^(?:optional|required|enabled|disabled|random)$`)
