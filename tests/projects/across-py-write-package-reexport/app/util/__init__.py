from ._disk import save_retrying as save, save_document
