package sdkapi_test

type object = map[string]any
