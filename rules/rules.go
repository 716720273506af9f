// Package rules holds every built-in rule. A new rule is one file here and one line in All.
package rules

import "github.com/cleveragents/actionlint/lint"

// All returns the rules in the order in which the documentation lists them.
func All() []*lint.Rule {
	return []*lint.Rule{
		// Errors: the loader refuses the file.
		encoding,
		syntax,
		notAMapping,
		notAnAction,
		missingKey,
		unknownKey,
		domainOnlyKey,
		wrongType,
		emptyValue,
		invalidName,
		invalidActor,
		invalidState,
		invalidArgumentType,
		invalidArgumentName,
		tooLong,
		tooLarge,

		// Warnings: it loads, and will not do what its author meant.
		camelCaseKey,
		legacyValue,
		duplicateKey,
		duplicateArgument,
		invalidDefault,
		unusedDefault,
		invalidPattern,
		emptyRange,
		ignoredConstraint,
		unknownPlaceholder,
		optionalPlaceholder,
		inertPlaceholder,
		envShadowsArgument,
		exposedSecret,
		invisibleCharacter,
		truncatedValue,
		fusedItem,
		surprisingScalar,
		backspaceInPattern,
		invalidInputsSchema,
		schemaConflict,
		unknownProfile,
		unknownVersion,
		reservedNamespace,
		duplicateName,
		unknownActor,
		unusedSuppression,

		// Info: worth knowing.
		needsEnv,
		redundantInvariant,
		coercedValue,
		multilineDescription,
		underscoreNamespace,
	}
}
