import io
import zipfile


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """The bytes of a zip. `files` is a dict, or pairs of a name and its content."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return data.getvalue()
