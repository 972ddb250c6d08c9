"""What to tell someone who lacks one of the optional installs."""


def how_to_install(extra: str) -> str:
    return f'Run pip install -e ".[{extra}]" in the checkout.'
