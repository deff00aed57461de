"""Saves and restores a session's variables, through `tf.train.Saver`."""

from pathlib import Path

import tensorflow.compat.v1 as tf

from tf1compat.errors import LogFolderError
from tf1compat.logs.file_writer import as_os_error
from tf1compat.training.output.run_folder import CHECKPOINT_INDEX, CHECKPOINT_PREFIX

_KEPT = 2


class Checkpoints:
    """The Saver names a checkpoint in its index only once it is whole, so a kill cannot spoil the latest."""

    def __init__(self, session: tf.Session, folder: Path) -> None:
        self.latest_step = 0
        self._session = session
        self._folder = folder.absolute()  # the Saver would take a relative path to start at the folder
        self._initializer = tf.global_variables_initializer()
        self._saver = tf.train.Saver(max_to_keep=_KEPT, save_relative_paths=True)

    def restore_or_initialize(self) -> int:
        """Returns the number of steps already taken."""
        if not (self._folder / CHECKPOINT_INDEX).exists():
            self._session.run(self._initializer)
            return 0
        try:
            state = tf.train.get_checkpoint_state(str(self._folder))
            self._saver.restore(self._session, state.model_checkpoint_path if state else None)
        except (ValueError, tf.errors.OpError):
            raise LogFolderError(
                f"cannot resume: the latest checkpoint in {self._folder} is missing or damaged."
            ) from None
        self._saver.recover_last_checkpoints(state.all_model_checkpoint_paths)
        for leftover in self._folder.glob(f"{CHECKPOINT_PREFIX}-*.tempstate*"):  # of a save that was cut short
            leftover.unlink()
        self.latest_step = int(self._session.run(tf.train.get_global_step()))
        return self.latest_step

    def save(self, step: int) -> None:
        try:
            self._saver.save(self._session, str(self._folder / CHECKPOINT_PREFIX), step)
        except tf.errors.OpError as error:
            raise as_os_error(error) from None
        self.latest_step = step
