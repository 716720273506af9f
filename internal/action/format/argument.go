package format

// ArgumentKeys are the keys of one item of `arguments`.
var ArgumentKeys = Table{
	ArgumentName, ArgumentType, Required, ArgumentDescription, Default, ValidationPattern, MinValue, MaxValue,
}

// The keys of an argument.
var (
	ArgumentName = &Key{
		Name: "name", Type: Identifier, Required: true, NonEmpty: true, MaxLength: 64,
		Synonyms: []string{"arg_name", "id", "key"},
		Help: "What the argument is called in `--arg name=value` and in a `${name}` placeholder: letters, " +
			"digits and underscores, with no digit first.",
		Example: "name: target",
	}
	ArgumentType = &Key{
		Name: "type", Type: Enum, Default: `"string"`,
		Choices: []Choice{
			{
				Value: "boolean", Legacy: "bool", Synonyms: []string{"flag", "switch"},
				Help: "`true`, `1`, `yes` or `on`; or `false`, `0`, `no` or `off`.",
			},
			{
				Value: "float", Synonyms: []string{"number", "double", "decimal", "real", "numeric"},
				Help: "A number that may have a fraction.",
			},
			{Value: "integer", Legacy: "int", Synonyms: []string{"long", "int32", "int64"}, Help: "A whole number."},
			{
				Value: "list", Synonyms: []string{"array", "list[str]", "string[]", "sequence"},
				Help: "Several texts, given as `a,b,c`.",
			},
			{
				Value: "string", Legacy: "str", Synonyms: []string{"text", "path", "url", "enum", "choice"},
				Help: "Text, taken as it is given.",
			},
		},
		Synonyms: []string{"arg_type", "kind", "data_type"},
		Help:     "What the text after `--arg name=` is converted to.",
		Example:  "type: integer",
	}
	Required = &Key{
		Name: "required", Type: Boolean, Default: "false",
		Synonyms: []string{"requirement", "mandatory", "is_required"},
		Help:     "With `true`, a plan cannot start without this argument, and `default` is never used.",
		Example:  "required: true",
	}
	ArgumentDescription = &Key{
		Name: "description", Type: Text, Default: `""`, MaxLength: 500,
		Synonyms: []string{"desc", "help", "doc"},
		Help:     "What the argument means, for the person who gives it.",
		Example:  "description: The line coverage to reach, in percent",
	}
	Default = &Key{
		Name: "default", Type: AnyArgumentValue, Nullable: true, Default: "null",
		Synonyms: []string{"default_value", "value"},
		Help: "The value of an optional argument that is not given. " +
			"The loader does not check it against the type, range or pattern.",
		Example: "default: 80",
	}
	ValidationPattern = &Key{
		Name: "validation_pattern", Alias: "validationPattern", Type: Text, Nullable: true, Default: "null",
		Synonyms: []string{"pattern", "regex", "regexp", "validation"},
		Help: "A Python regular expression for the value of a `string` argument. " +
			"Write it in single quotes, with `^` and `$` to match the whole value.",
		Example: `validation_pattern: '^v\d+\.\d+$'`,
	}
	MinValue = &Key{
		Name: "min_value", Alias: "minValue", Type: Number, Nullable: true, Default: "null",
		Synonyms: []string{"min", "minimum"},
		Help:     "The lowest value that an `integer` or `float` argument may have.",
		Example:  "min_value: 0",
	}
	MaxValue = &Key{
		Name: "max_value", Alias: "maxValue", Type: Number, Nullable: true, Default: "null",
		Synonyms: []string{"max", "maximum"},
		Help:     "The highest value that an `integer` or `float` argument may have.",
		Example:  "max_value: 100",
	}
)
