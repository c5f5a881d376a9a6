SESSION_CONFIGS = [{"name": "table", "app_sequence": ["table"], "num_demo_participants": 5}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1, "participation_fee": 0}
LANGUAGE_CODE = "en"
REAL_WORLD_CURRENCY_CODE = "USD"
USE_POINTS = True
SECRET_KEY = "only for the benchmark"
