"""The `Model` of standalone Keras: `fit`, `evaluate` and `predict`, on arrays and on generators."""

import contextlib
import functools
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from tf1compat.legacy.keras.standalone.callbacks import CallbackList, History
from tf1compat.legacy.keras.standalone.engine import feeding, loops, shapes
from tf1compat.legacy.keras.standalone.engine.compiled import CompiledNetwork
from tf1compat.legacy.keras.standalone.engine.feeding import ArrayBatches, Batch
from tf1compat.legacy.keras.standalone.interfaces import generate_legacy_interface, legacy_generator_methods_support


class Model(CompiledNetwork):
    @generate_legacy_interface(conversions=[("nb_epoch", "epochs")], object_type="method")
    def fit(
        self,
        x: Any = None,
        y: Any = None,
        batch_size: int | None = None,
        epochs: int = 1,
        verbose: int = 1,
        callbacks: Any = None,
        validation_split: float = 0.0,
        validation_data: Any = None,
        shuffle: Any = True,
        class_weight: Any = None,
        sample_weight: Any = None,
        initial_epoch: int = 0,
        steps_per_epoch: int | None = None,
        validation_steps: int | None = None,
        validation_freq: Any = 1,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
    ) -> History:
        if feeding.is_generator(x):
            schedule = (steps_per_epoch, epochs, verbose, callbacks, validation_data, validation_steps, class_weight)
            prefetch = (max_queue_size, workers, use_multiprocessing, shuffle)
            return self.fit_generator(x, *schedule, *prefetch, initial_epoch, validation_freq=validation_freq)
        values, held_out = self._labelled_values(x, y, sample_weight, class_weight), None
        if validation_data:
            held_out = self._labelled_values(*feeding.unpack(validation_data))
        elif validation_split and 0 < validation_split < 1:
            split = int((feeding.sample_count(values) or 0) * (1 - validation_split))
            values, held_out = feeding.select(values, slice(split)), feeding.select(values, slice(split, None))
        elif validation_steps:
            held_out = [None] * len(values)
        batches = ArrayBatches(values, batch_size, steps_per_epoch, shuffle)
        validation_batches = None if held_out is None else ArrayBatches(held_out, batch_size, validation_steps)
        if verbose and validation_batches and batches.samples and validation_batches.samples:
            print(f"Train on {batches.samples} samples, validate on {validation_batches.samples} samples")
        params = {"batch_size": batches.batch_size, "epochs": epochs, "steps": steps_per_epoch}
        params |= {"samples": batches.samples, "verbose": verbose, "do_validation": validation_batches is not None}
        validate = None if validation_batches is None else functools.partial(loops.evaluate, self, validation_batches)
        callback_list = self._start_training(callbacks, params, held_out)
        return loops.train(
            self, lambda: batches, validate, callback_list, range(initial_epoch, epochs), validation_freq
        )

    @legacy_generator_methods_support
    def fit_generator(
        self,
        generator: Any,
        steps_per_epoch: int | None = None,
        epochs: int = 1,
        verbose: int = 1,
        callbacks: Any = None,
        validation_data: Any = None,
        validation_steps: int | None = None,
        class_weight: Any = None,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
        shuffle: bool = True,
        initial_epoch: int = 0,
        *,
        validation_freq: Any = 1,
    ) -> History:
        steps = feeding.step_count(generator, steps_per_epoch, "steps_per_epoch")
        prefetch = (max_queue_size, workers, use_multiprocessing)
        held_out, last_size = None, 0

        def batches() -> Iterator[Batch]:
            nonlocal last_size
            for batch in self._generated(items, steps, class_weight):
                last_size = batch[1]
                yield batch

        def validate(callback_list: CallbackList) -> list[Any]:
            validation_batches = (
                ArrayBatches(held_out, last_size, None)
                if held_out
                else self._generated(validation_items, validation_step_count)
            )
            return loops.evaluate(self, validation_batches, callback_list)

        with contextlib.ExitStack() as workers_running:
            if feeding.is_generator(validation_data):
                validation_step_count = feeding.step_count(validation_data, validation_steps, "validation_steps")
                validation_items = workers_running.enter_context(feeding.prefetching(validation_data, *prefetch))
            elif validation_data:
                held_out = self._labelled_values(*feeding.unpack(validation_data))
            items = workers_running.enter_context(feeding.prefetching(generator, *prefetch, shuffle))
            if not self.outputs:  # the first batch shows the input shape
                first = next(items)
                self._labelled_values(*feeding.unpack(first))
                items = itertools.chain([first], items)
            is_validated = feeding.is_generator(validation_data) or held_out is not None
            params = {"epochs": epochs, "steps": steps, "verbose": verbose, "do_validation": is_validated}
            callback_list = self._start_training(callbacks, params, held_out)
            span = range(initial_epoch, epochs)
            return loops.train(self, batches, validate if is_validated else None, callback_list, span, validation_freq)

    def _start_training(self, callbacks: Any, params: dict[str, Any], held_out: list[Any] | None) -> CallbackList:
        self._make_train_function()
        if params["do_validation"]:
            self._make_test_function()
        if held_out and (count := feeding.sample_count(held_out)):
            first_weight = len(held_out) - len(self._fed)
            held_out = held_out[:first_weight] + [
                np.ones((count, 1)[: placeholder.shape.rank], "float32") if weights is None else weights
                for weights, placeholder in zip(held_out[first_weight:], self._feed_sample_weights, strict=True)
            ]
        return loops.training_callbacks(self, callbacks, params, held_out)

    def _generated(self, items: Iterator[Any], steps: int, class_weight: Any = None) -> Iterator[Batch]:
        for item in _take(items, steps):
            values = self._labelled_values(*feeding.unpack(item), class_weight)
            yield values, feeding.sample_count(values) or 1

    def evaluate(
        self,
        x: Any = None,
        y: Any = None,
        batch_size: int | None = None,
        verbose: int = 1,
        sample_weight: Any = None,
        steps: int | None = None,
        callbacks: Any = None,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
    ) -> Any:
        if feeding.is_generator(x):
            prefetch = (max_queue_size, workers, use_multiprocessing)
            return self.evaluate_generator(x, steps, *prefetch, verbose, callbacks=callbacks)
        batches = ArrayBatches(self._labelled_values(x, y, sample_weight), batch_size, steps)
        return shapes.single(
            loops.evaluate(self, batches, callbacks, loops.progress_bar(verbose, batches.samples, steps))
        )

    @legacy_generator_methods_support
    def evaluate_generator(
        self,
        generator: Any,
        steps: int | None = None,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
        verbose: int = 0,
        *,
        callbacks: Any = None,
    ) -> Any:
        steps = feeding.step_count(generator, steps, "steps")
        with feeding.prefetching(generator, max_queue_size, workers, use_multiprocessing) as items:
            progress = loops.progress_bar(verbose, None, steps)
            return shapes.single(loops.evaluate(self, self._generated(items, steps), callbacks, progress))

    def predict(
        self,
        x: Any,
        batch_size: int | None = None,
        verbose: int = 0,
        steps: int | None = None,
        callbacks: Any = None,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
    ) -> Any:
        if feeding.is_generator(x):
            prefetch = (max_queue_size, workers, use_multiprocessing)
            return self.predict_generator(x, steps, *prefetch, verbose, callbacks=callbacks)
        batches = ArrayBatches(self._input_values(x), batch_size, steps)
        return loops.predict(self, batches, callbacks, loops.progress_bar(verbose, batches.samples, steps))

    @legacy_generator_methods_support
    def predict_generator(
        self,
        generator: Any,
        steps: int | None = None,
        max_queue_size: int = 10,
        workers: int = 1,
        use_multiprocessing: bool = False,
        verbose: int = 0,
        *,
        callbacks: Any = None,
    ) -> Any:
        steps = feeding.step_count(generator, steps, "steps")
        with feeding.prefetching(generator, max_queue_size, workers, use_multiprocessing) as items:
            inputs = (feeding.unpack(item)[0] if isinstance(item, tuple) else item for item in _take(items, steps))
            batches = ((self._input_values(x), 1) for x in inputs)
            return loops.predict(self, batches, callbacks, loops.progress_bar(verbose, None, steps))


def _take(items: Iterator[Any], steps: int) -> Iterator[Any]:
    for step in range(steps):
        try:
            yield next(items)
        except StopIteration:
            raise ValueError(
                f"The generator ended after {step} of {steps} steps. It must loop over its data."
            ) from None
